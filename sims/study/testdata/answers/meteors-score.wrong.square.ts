import {
    Camera, Commands, Input, Mut, Query, Res, ResMut, Sprite, Text, Time, Transform, addStartupSystem,
    addSystem, defineResource, defineSystem, defineTag,
} from 'esengine';

const Player = defineTag('Player');
const Rock = defineTag('Rock');
const Shot = defineTag('Shot');
const Score = defineResource({ points: 0 }, 'Score');

type Placed = { position: { x: number; y: number } };
const touch = (a: Placed, b: Placed) => Math.abs(a.position.x - b.position.x) < 15 && Math.abs(a.position.y - b.position.y) < 15;

addStartupSystem(defineSystem([Commands()], (commands) => {
    commands.spawn('Camera').insert(Transform).insert(Camera, { orthoSize: 60 });
    commands.spawn('Board').insert(Transform, { position: { y: 52 } }).insert(Text);
    commands.spawn('Ship').insert(Player).insert(Transform, { position: { y: -50 } })
        .insert(Sprite, { glyph: '/▲\\' });
}, { name: 'setup' }));

addSystem(defineSystem([Res(Time), Res(Input), Query(Mut(Transform)).with(Player)], (time, input, ships) => {
    const push = Number(input.isKeyDown('ArrowRight')) - Number(input.isKeyDown('ArrowLeft'));
    for (const [, { position }] of ships) position.x = Math.max(-200, Math.min(position.x + 150 * push * time.delta, 200));
}, { name: 'steer' }));

let waited = 0;

addSystem(defineSystem([Res(Time), Commands()], (time, commands) => {
    waited += time.delta;
    if (waited < 1) return;
    waited -= 1;
    commands.spawn('Rock').insert(Rock).insert(Transform, { position: { x: 400 * Math.random() - 200, y: 60 } })
        .insert(Sprite, { glyph: '(#)' });
}, { name: 'rain' }));

addSystem(defineSystem([Res(Time), Query(Mut(Transform)).with(Rock), Commands()], (time, rocks, commands) => {
    for (const [rock, { position }] of rocks) {
        position.y -= 30 * time.delta;
        if (position.y < -70) commands.despawn(rock);
    }
}, { name: 'fall' }));

addSystem(defineSystem([Res(Input), Query(Transform).with(Player), Commands()], (input, ships, commands) => {
    if (!input.isKeyPressed('Space')) return;
    for (const [, { position }] of ships) {
        commands.spawn('Shot').insert(Shot).insert(Transform, { position: { x: position.x, y: position.y } }).insert(Sprite, { glyph: '│' });
    }
}, { name: 'fire', runAfter: ['steer'] }));

addSystem(defineSystem([Res(Time), Query(Mut(Transform)).with(Shot), Commands()], (time, shots, commands) => {
    for (const [shot, { position }] of shots) {
        position.y += 120 * time.delta;
        if (position.y > 70) commands.despawn(shot);
    }
}, { name: 'climb', runAfter: ['fire'] }));

addSystem(defineSystem([Query(Transform).with(Rock), Query(Transform).with(Shot), ResMut(Score), Commands()], (rocks, shots, score, commands) => {
    for (const [rock, stone] of rocks) {
        for (const [shot, tip] of shots) {
            if (!touch(stone, tip)) continue;
            commands.despawn(rock).despawn(shot);
            score.get().points++;
            break;
        }
    }
}, { name: 'smash', runAfter: ['fall', 'climb'] }));

addSystem(defineSystem([Res(Score), Query(Mut(Text))], (score, boards) => {
    for (const [, text] of boards) text.content = `score ${score.points}`;
}, { name: 'showScore', runAfter: ['smash'] }));
