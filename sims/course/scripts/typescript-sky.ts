// The night sky of the lesson "typescript". It does the ECS part, which that lesson leaves out.

import {
    Commands, Input, Mut, Query, Res, ResMut, Sprite, Time, Transform,
    addStartupSystem, addSystem, defineComponent, defineResource, defineSystem,
    type Color,
} from 'esengine';
import { BLUE, GRASS, GREEN, RED, WHITE, YELLOW, actor, stage } from './scenery';

const GROUND = -40, PICTURE = '▲';
const BURST = ['*', '\\|/\n-*-\n/|\\', '\\ | /\n-   -\n/ | \\', '.  .  .\n.     .\n.  .  .'];
const COLORS: Record<string, Color> = { red: RED, green: GREEN, blue: BLUE, gold: YELLOW };

/** A rocket with a height of 0 waits on the ground. Its age counts the seconds since it burst. */
const Rocket = defineComponent('Rocket', { color: '', height: 0, age: 0 });
const Show = defineResource({ bursts: 0, gold: 0 }, 'Show');

const orders = new Map<string, number>();
let started = () => {}, pressed = () => {};

/** Sends the rocket of that color up, unless it is in the air. */
export function fire(color: string, height: number): void {
    orders.set(color, height);
}

/** Calls a function in the first frame, and again every three seconds. */
export function onShow(start: () => void): void {
    started = start;
}

/** Calls a function at each press of Space. */
export function onSpace(press: () => void): void {
    pressed = press;
}

addStartupSystem(defineSystem([Commands()], (commands) => {
    Object.entries(COLORS).forEach(([color, tint], i) => {
        actor(commands, color, PICTURE, tint, 90 * i - 135, GROUND).insert(Rocket, { color });
    });
    stage(commands, GRASS, ['.', WHITE, -170, 45], ['.', WHITE, -80, 30], ['.', WHITE, 10, 50], ['(', WHITE, 170, 45]);
}, { name: 'setup' }));

addSystem(defineSystem([Res(Time), Res(Input)], (time, input) => {
    if (time.frameCount % 180 === 1) started();
    if (input.isKeyPressed('Space')) pressed();
}, { name: 'show' }));

addSystem(defineSystem([Res(Time), ResMut(Show), Query(Mut(Transform), Mut(Sprite), Mut(Rocket))], (time, show, rockets) => {
    for (const [, { position }, sprite, rocket] of rockets) {
        rocket.height ||= orders.get(rocket.color) ?? 0;
        if (rocket.height === 0) continue;
        position.y = Math.min(position.y + 80 * time.delta, GROUND + rocket.height);
        if (position.y < GROUND + rocket.height) continue;
        if (rocket.age === 0) show.get()[rocket.color === 'gold' ? 'gold' : 'bursts']++;
        rocket.age += time.delta;
        const phase = Math.floor(4 * rocket.age);
        sprite.glyph = BURST[phase] ?? PICTURE;
        if (phase >= BURST.length) [position.y, rocket.height, rocket.age] = [GROUND, 0, 0];
    }
    orders.clear();
}, { name: 'climb', runAfter: ['show'] }));
