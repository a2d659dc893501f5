// An aquarium with a bug in it: now and then a fish vanishes, and turns up on the sand.
// docs/debugging.md hunts it down.

import {
    Camera, Commands, Mut, Query, Res, Sprite, Time, Transform, Velocity,
    addStartupSystem, addSystem, color, defineComponent, defineSystem, defineTag, type Color,
} from 'esengine';

const SURFACE = 240;
const SAND = -240;
const GLASS = 460;

const Fish = defineComponent('Fish', { depth: 0, sway: 30 });
const Bubble = defineTag('Bubble');

addStartupSystem(defineSystem([Commands()], (commands) => {
    const spawn = (name: string, x: number, y: number, glyph: string, color: Color, layer = 0) =>
        commands.spawn(name).insert(Transform, { position: { x, y } }).insert(Sprite, { glyph, color, layer });
    const fish = (name: string, x: number, depth: number, sway: number, speed: number, color: Color) =>
        spawn(name, x, depth, '><>', color, 1).insert(Fish, { depth, sway }).insert(Velocity, { linear: { x: speed } });

    fish('Goldie', -300, 150, 110, 110, color(1, 0.7, 0.1));
    fish('Coral', 200, 30, 40, -80, color(1, 0.4, 0.5));
    fish('Minty', 40, -90, 30, 60, color(0.4, 1, 0.7));
    spawn('Water', 0, SURFACE + 30, '~'.repeat(40), color(0.3, 0.6, 1));
    spawn('Sand', 0, SAND - 40, '░'.repeat(40), color(0.9, 0.8, 0.5));
    for (const x of [-430, -350, 120, 400]) spawn('Weed', x, SAND + 50, ')\n(\n)', color(0.2, 0.7, 0.3));
    commands.spawn('Camera').insert(Transform).insert(Camera, { orthoSize: 310 });
    for (let i = 0; i < 6; i++) {
        spawn('Bubble', i % 2 ? -260 : 280, SAND + 75 * i, '°', color(0.6, 0.9, 1))
            .insert(Bubble).insert(Velocity, { linear: { y: 70 + 9 * i } });
    }
}, { name: 'fill' }));

// A fish weaves around its depth, and turns at the glass.
addSystem(defineSystem([Res(Time), Query(Fish, Transform, Mut(Velocity), Mut(Sprite))], (time, school) => {
    for (const [, fish, { position }, { linear }, sprite] of school) {
        const wanted = fish.depth + fish.sway * Math.sin(time.elapsed);
        linear.y = Math.min(4 * (wanted - position.y), 150);
        if (Math.abs(position.x) > GLASS) linear.x = -Math.sign(position.x) * Math.abs(linear.x);
        sprite.glyph = linear.x > 0 ? '><>' : '<><';
    }
}, { name: 'steer' }));

addSystem(defineSystem([Res(Time), Query(Mut(Transform), Velocity)], (time, bodies) => {
    for (const [, { position }, { linear }] of bodies) {
        position.x += linear.x * time.delta;
        position.y += linear.y * time.delta;
    }
}, { name: 'move', runAfter: ['steer'] }));

// A bubble that reaches the surface starts again from the sand.
const rising = Query(Mut(Transform)).with(Velocity);
addSystem(defineSystem([rising], (bubbles) => {
    for (const [, { position }] of bubbles) {
        if (position.y > SURFACE) position.y = SAND;
    }
}, { name: 'recycle', runAfter: ['move'] }));
