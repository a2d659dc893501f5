// A ball and a wall of bricks, with a bug in it: the ball bounces off thin air.
// docs/debugging.md hunts it down.

import {
    Camera, Commands, Mut, Query, Res, Sprite, Time, Transform, Velocity,
    addStartupSystem, addSystem, color, defineComponent, defineSystem,
} from 'esengine';

const LEFT = -150;
const WIDTH = 100;
const WALL = 120;

const Brick = defineComponent('Brick', { column: 0 });

addStartupSystem(defineSystem([Commands()], (commands) => {
    commands.spawn('Ball').insert(Transform, { position: { x: -210, y: -120 } })
        .insert(Velocity, { linear: { y: 300 } }).insert(Sprite, { glyph: 'o' });
    for (let column = 0; column < 4; column++) {
        commands.spawn('Brick').insert(Brick, { column })
            .insert(Transform, { position: { x: LEFT + (column + 0.5) * WIDTH, y: WALL } })
            .insert(Sprite, { size: { x: WIDTH - 20, y: 40 }, color: color(0.9, 0.4, 0.3) });
    }
    commands.spawn('Camera').insert(Transform).insert(Camera, { orthoSize: 220 });
}, { name: 'build' }));

// The bricks stand in columns that count from 0.
function columnAt(x: number): number {
    const across = (x - LEFT) / WIDTH;
    return Math.trunc(across);
}

const balls = Query(Mut(Transform), Mut(Velocity));
addSystem(defineSystem([Res(Time), balls, Query(Brick), Commands()], (time, all, bricks, commands) => {
    for (const [, { position }, { linear }] of all) {
        position.y += linear.y * time.delta;
        if (position.y < WALL || linear.y < 0) continue;
        const column = columnAt(position.x);
        for (const [entity, brick] of bricks) {
            if (brick.column === column) {
                linear.y = -linear.y;
                commands.despawn(entity);
            }
        }
    }
}, { name: 'fly' }));
