import {
    Camera, Commands, Input, Mut, Query, Res, Sprite, Time, Transform,
    addStartupSystem, addSystem, color, defineSystem, defineTag,
} from 'esengine';

const Player = defineTag('Player');
const Rock = defineTag('Rock');

addStartupSystem(defineSystem([Commands()], (commands) => {
    commands.spawn('Camera').insert(Transform).insert(Camera, { orthoSize: 60 });
    commands.spawn('Ship').insert(Player).insert(Transform, { position: { y: -50 } })
        .insert(Sprite, { glyph: '/▲\\', color: color(0.4, 0.8, 1) });
}, { name: 'setup' }));

addSystem(defineSystem([Res(Time), Res(Input), Query(Mut(Transform)).with(Player)], (time, input, ships) => {
    const push = Number(input.isKeyDown('ArrowRight')) - Number(input.isKeyDown('ArrowLeft'));
    for (const [, { position }] of ships) position.x = Math.max(-200, Math.min(position.x + 150 * push * time.delta, 200));
}, { name: 'steer' }));

let waited = 0;

addSystem(defineSystem([Res(Time), Commands()], (time, commands) => {
    waited += 1 / 60;
    if (waited < 1) return;
    waited -= 1;
    commands.spawn('Rock').insert(Rock).insert(Transform, { position: { x: 400 * Math.random() - 200, y: 60 } })
        .insert(Sprite, { glyph: '(#)', color: color(1, 0.6, 0.3) });
}, { name: 'rain' }));

addSystem(defineSystem([Res(Time), Query(Mut(Transform)).with(Rock), Commands()], (time, rocks, commands) => {
    for (const [rock, { position }] of rocks) {
        position.y -= 30 * time.delta;
        if (position.y < -70) commands.despawn(rock);
    }
}, { name: 'fall' }));
