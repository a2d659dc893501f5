import {
    Camera, Commands, Input, Mut, Query, Res, Sprite, Time, Transform,
    addStartupSystem, addSystem, color, defineSystem, defineTag,
} from 'esengine';

const Player = defineTag('Player');

addStartupSystem(defineSystem([Commands()], (commands) => {
    commands.spawn('Camera').insert(Transform).insert(Camera, { orthoSize: 60 });
    commands.spawn('Ship').insert(Player).insert(Transform, { position: { y: -50 } })
        .insert(Sprite, { glyph: '/▲\\', color: color(0.4, 0.8, 1) });
}, { name: 'setup' }));

addSystem(defineSystem([Res(Time), Res(Input), Query(Mut(Transform))], (time, input, ships) => {
    const push = Number(input.isKeyDown('ArrowRight')) - Number(input.isKeyDown('ArrowLeft'));
    for (const [, { position }] of ships) position.x = Math.max(-200, Math.min(position.x + 150 * push * time.delta, 200));
}, { name: 'steer' }));
