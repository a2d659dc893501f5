// A script for benchmarks: 500 entities move and age. Life.full is written only in Startup.
import {
    Commands, Mut, Query, Res, Time, Transform, Velocity,
    addStartupSystem, addSystem, defineComponent, defineSystem,
} from 'esengine';

const Life = defineComponent('Life', { left: 100, full: 0 });

addStartupSystem(defineSystem([Commands()], (commands) => {
    for (let i = 0; i < 500; i++) {
        commands.spawn(i === 0 ? 'First' : undefined)
            .insert(Transform, { position: { x: i % 100, y: i / 10 } })
            .insert(Velocity, { linear: { x: Math.random(), y: 1 } })
            .insert(Life, { full: 100 });
    }
}));

addSystem(defineSystem([Res(Time), Query(Mut(Transform), Velocity)], (time, rows) => {
    for (const [, transform, velocity] of rows) {
        transform.position.x += velocity.linear.x * time.delta;
        transform.position.y += velocity.linear.y * time.delta;
    }
}, { name: 'move' }));

addSystem(defineSystem([Res(Time), Query(Mut(Life))], (time, rows) => {
    for (const [, life] of rows) life.left -= time.delta;
}, { name: 'age' }));
