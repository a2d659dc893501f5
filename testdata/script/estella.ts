// The samples of docs/estella.md.
import {
    Axis2D, Button, GetWorld, Key, Keys2D, Res, ResMut, Time, TimerRes, Transform,
    addPlugin, addStartupSystem, defineBehavior, defineInputMap, defineResource, defineSystem,
} from 'esengine';

const controls = defineInputMap({
    move: Axis2D(Keys2D('KeyW', 'KeyS', 'KeyA', 'KeyD')),
    shout: Button(Key('Space'), Key('Enter')),
});

const Walker = defineBehavior('Walker', {
    state: { speed: 60, age: 0 },
    update(ctx, dt) {
        const transform = ctx.get(Transform);
        transform.position.x += controls.axis2d('move').x * ctx.self.speed * dt;
        ctx.set(Transform, transform);
        ctx.self.age += dt;
    },
    destroy(ctx) {
        console.log(`gone after ${ctx.self.age.toFixed(1)} seconds`);
    },
});

addStartupSystem(defineSystem([Res(TimerRes), GetWorld()], (timers, world) => {
    const walker = world.spawn('Walker');
    world.insert(walker, Transform);
    world.insert(walker, Walker);
    timers.delay(0.49, () => world.despawn(walker));
}));

const Rules = defineResource({ pace: 1 });

addPlugin({
    name: 'slowMotion',
    build(app) {
        app.insertResource(Rules, { pace: 0.5 });
        app.addSystem(defineSystem([ResMut(Time), Res(Rules)], (time, rules) => {
            time.get().scale = rules.pace;
        }));
    },
});
