import {
    Camera, Commands, Input, Mut, Query, Res, Sprite, Time, Transform, addStartupSystem, addSystem,
    defineSystem, defineTag,
} from 'esengine';

const Player = defineTag('Player');
const Rock = defineTag('Rock');

addStartupSystem(defineSystem([Commands()], (commands) => {
    commands.spawn('Camera').insert(Transform).insert(Camera, { orthoSize: 60 });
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
    commands.spawn('Rock').insert(Rock).insert(Transform, { position: { x: 200 * Math.random(), y: 60 } })
        .insert(Sprite, { glyph: '(#)' });
}, { name: 'rain' }));

addSystem(defineSystem([Res(Time), Query(Mut(Transform)).with(Rock), Commands()], (time, rocks, commands) => {
    for (const [rock, { position }] of rocks) {
        position.y -= 30 * time.delta;
        if (position.y < -70) commands.despawn(rock);
    }
}, { name: 'fall' }));
