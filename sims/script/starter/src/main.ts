// Catch the stars, dodge the meteors.
//
// Leave the sandbox running. Each time that you save a file here, it shows the same
// moment under the new code. In a terminal, `ecs-sandbox .` in this folder starts it.
//
// Things to try:
//   - Set GRAVITY to 600, or SPARKS to 200.
//   - In `fall`, take Mut away from Transform. What does the Events panel say?
//   - Give meteors a sideways Velocity in assets/prefabs/Meteor.esprefab.
//   - Write a system that pulls stars towards the basket while Space is down.

import {
    Commands, EventReader, EventWriter, GetWorld, Input, Mut, Prefabs, Query, Res, ResMut,
    Schedule, Sprite, Text, Time, Transform, Velocity,
    addSystem, addSystemToSchedule, defineComponent, defineEvent, defineResource, defineSystem, findEntityByName,
    type Color,
} from 'esengine';

const GRAVITY = 120;
const SPARKS = 30;
const EDGE = 360; // x runs from -400 to 400, and y from -300 up to 300

// Components are data that entities have. The Player in assets/scenes has a Basket.
const Basket = defineComponent('Basket', { speed: 500, reach: 60 });
const Prize = defineComponent('Prize', { points: 1 });
const Spark = defineComponent('Spark', { life: 1 });

// Resources are data that the world has just once.
const Score = defineResource({ value: 0, best: 0 });
const NextDrop = defineResource({ seconds: 0 });

// Events tell other systems what happened. They arrive in the next frame.
const Caught = defineEvent<{ points: number; x: number; y: number; color: Color }>('Caught');

// Systems are the behaviour. Each lists what it needs, and the engine hands that in.
addSystem(defineSystem([Res(Time), Res(Input), Query(Mut(Transform), Basket)], (time, input, baskets) => {
    const held = (...keys: string[]) => Number(keys.some((key) => input.isKeyDown(key)));
    const direction = held('KeyD', 'ArrowRight') - held('KeyA', 'ArrowLeft');
    for (const [, transform, basket] of baskets) {
        const x = transform.position.x + direction * basket.speed * time.delta;
        transform.position.x = Math.max(-EDGE, Math.min(x, EDGE));
    }
}, { name: 'steer' }));

addSystem(defineSystem([Res(Time), ResMut(NextDrop), Res(Prefabs)], (time, next, prefabs) => {
    next.get().seconds -= time.delta;
    if (next.get().seconds > 0) return;
    next.get().seconds = between(0.2, 0.6);
    const position = { x: between(-EDGE, EDGE), y: 300 };
    prefabs.instantiate(Math.random() < 0.25 ? 'prefabs/Meteor.esprefab' : 'prefabs/Star.esprefab', {
        overrides: [{ type: 'property', componentType: 'Transform', propertyName: 'position', value: position }],
    });
}, { name: 'drop' }));

// Stars, meteors and sparks all fall, just because they all have a Velocity.
// FixedUpdate runs 60 times a second, whatever the frame rate.
addSystemToSchedule(Schedule.FixedUpdate, defineSystem([Res(Time), Query(Mut(Transform), Mut(Velocity))], (time, bodies) => {
    for (const [, transform, velocity] of bodies) {
        velocity.linear.y -= GRAVITY * time.delta;
        transform.position.x += velocity.linear.x * time.delta;
        transform.position.y += velocity.linear.y * time.delta;
    }
}, { name: 'fall' }));

// Commands apply when the system returns, so despawning inside a loop is safe.
addSystem(defineSystem(
    [Commands(), EventWriter(Caught), Query(Transform, Basket), Query(Transform, Prize, Sprite)],
    (commands, caught, baskets, prizes) => {
        for (const [entity, { position: { x, y } }, prize, sprite] of prizes) {
            const inBasket = baskets.toArray().some(([, { position }, basket]) =>
                Math.abs(x - position.x) < basket.reach && Math.abs(y - position.y) < 25);
            if (inBasket) caught.send({ points: prize.points, x, y, color: sprite.color });
            if (inBasket || y < -280) commands.despawn(entity);
        }
    },
    { name: 'collect', runAfter: ['steer'] },
));

// Two systems read the same event, and neither knows of the other.
addSystem(defineSystem([EventReader(Caught), ResMut(Score), GetWorld()], (caught, score, world) => {
    for (const { points } of caught) {
        const now = score.get();
        now.value = Math.max(0, now.value + points);
        now.best = Math.max(now.best, now.value);
        if (points < 0) console.log(`Ouch! That cost ${-points} stars.`);

        const board = findEntityByName(world, 'Scoreboard');
        if (board) world.set(board, Text, { content: `★ ${now.value}   best ${now.best}` });
    }
}, { name: 'count' }));

addSystem(defineSystem([EventReader(Caught), Commands()], (caught, commands) => {
    for (const { x, y, color } of caught) {
        for (let i = 0; i < SPARKS; i++) {
            const angle = between(0, Math.PI), speed = between(60, 280);
            commands.spawn()
                .insert(Transform, { position: { x, y } })
                .insert(Velocity, { linear: { x: Math.cos(angle) * speed, y: Math.sin(angle) * speed } })
                .insert(Sprite, { size: { x: 1, y: 1 }, color })
                .insert(Spark, { life: between(0.5, 1.2) });
        }
    }
}, { name: 'burst' }));

addSystem(defineSystem([Res(Time), Commands(), Query(Mut(Spark), Mut(Sprite))], (time, commands, sparks) => {
    for (const [entity, spark, sprite] of sparks) {
        spark.life -= time.delta;
        sprite.color.a = Math.min(1, 2 * spark.life);
        if (spark.life <= 0) commands.despawn(entity);
    }
}, { name: 'fade' }));

// Math.random follows the world's seed, so going back in time replays the same sky.
function between(low: number, high: number): number {
    return low + Math.random() * (high - low);
}
