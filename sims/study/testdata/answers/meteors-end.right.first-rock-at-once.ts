import {
    Camera, Commands, Input, Mut, OnEnter, Query, Res, ResMut, Sprite, Text, Time, Transform,
    addStartupSystem, addSystem, addSystemToSchedule, defineResource, defineState, defineSystem, defineTag,
    inState,
} from 'esengine';

const Player = defineTag('Player');
const Rock = defineTag('Rock');
const Shot = defineTag('Shot');
const Score = defineResource({ points: 0 }, 'Score');
const Game = defineState('Game', ['playing', 'over']);
const playing = inState(Game, 'playing');

type Placed = { position: { x: number; y: number } };
const touch = (a: Placed, b: Placed) => Math.hypot(a.position.x - b.position.x, a.position.y - b.position.y) < 15;

addStartupSystem(defineSystem([Commands()], (commands) => {
    commands.spawn('Camera').insert(Transform).insert(Camera, { orthoSize: 60 });
    commands.spawn('Board').insert(Transform, { position: { y: 52 } }).insert(Text);
    commands.spawn('Ship').insert(Player).insert(Transform, { position: { y: -50 } })
        .insert(Sprite, { glyph: '/▲\\' });
}, { name: 'setup' }));

addSystem(defineSystem([Res(Time), Res(Input), Query(Mut(Transform)).with(Player)], (time, input, ships) => {
    const push = Number(input.isKeyDown('ArrowRight')) - Number(input.isKeyDown('ArrowLeft'));
    for (const [, { position }] of ships) position.x = Math.max(-200, Math.min(position.x + 150 * push * time.delta, 200));
}, { name: 'steer', runIf: playing }));

let wait = 0;

addSystem(defineSystem([Res(Time), Commands()], (time, commands) => {
    wait -= time.delta;
    if (wait > 0) return;
    wait = 1;
    commands.spawn('Rock').insert(Rock).insert(Transform, { position: { x: 400 * Math.random() - 200, y: 60 } })
        .insert(Sprite, { glyph: '(#)' });
}, { name: 'rain', runIf: playing }));

addSystem(defineSystem([Res(Time), Query(Mut(Transform)).with(Rock), Commands()], (time, rocks, commands) => {
    for (const [rock, { position }] of rocks) {
        position.y -= 30 * time.delta;
        if (position.y < -70) commands.despawn(rock);
    }
}, { name: 'fall', runIf: playing }));

addSystem(defineSystem([Res(Input), Query(Transform).with(Player), Commands()], (input, ships, commands) => {
    if (!input.isKeyPressed('Space')) return;
    for (const [, { position }] of ships) {
        commands.spawn('Shot').insert(Shot).insert(Transform, { position: { x: position.x, y: position.y } }).insert(Sprite, { glyph: '│' });
    }
}, { name: 'fire', runAfter: ['steer'], runIf: playing }));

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

addSystem(defineSystem([Res(Score), Res(Game), Query(Mut(Text))], (score, game, boards) => {
    for (const [, text] of boards) text.content = `score ${score.points}` + (game.current === 'over' ? '. Game over: Enter plays again' : '');
}, { name: 'showScore', runAfter: ['smash'] }));

addSystem(defineSystem([Query(Transform).with(Rock), Query(Transform).with(Player), Commands()], (rocks, ships, commands) => {
    for (const [, stone] of rocks) {
        for (const [, hull] of ships) if (touch(stone, hull)) commands.setState(Game, 'over');
    }
}, { name: 'crash', runAfter: ['smash'], runIf: playing }));

addSystem(defineSystem([Res(Input), Commands()], (input, commands) => {
    if (input.isKeyPressed('Enter')) commands.setState(Game, 'playing');
}, { name: 'restart', runIf: inState(Game, 'over') }));

addSystemToSchedule(OnEnter(Game, 'playing'), defineSystem([Query(Rock), Commands()], (rocks, commands) => {
    for (const [rock] of rocks) commands.despawn(rock);
    commands.insertResource(Score, { points: 0 });
}, { name: 'newGame' }));
