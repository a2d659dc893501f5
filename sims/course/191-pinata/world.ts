import {
    Commands, Mut, Optional, Query, Res, Schedule, Time, Transform,
    addSystemToSchedule, defineComponent, defineSystem, defineTag,
    type CommandsInstance, type Vec2,
} from 'esengine';
import { BLUE, GREEN, PINK, RED, SAND, WHITE, YELLOW, between, stage, thing } from './scenery';

/** hits is how many more it can take. */
export const Pinata = defineComponent('Pinata', { hits: 3, sweets: 5 });

const Frayed = defineTag('Frayed');
const Sweet = defineComponent('Sweet', { x: 0, y: 0 });

/** Throws out that many sweets from a position. */
export function spill(commands: CommandsInstance, from: Readonly<Vec2>, sweets: number): void {
    for (let i = 0; i < sweets; i++)
        thing(commands, 'Sweet', '>o<', [RED, YELLOW, BLUE, GREEN][i % 4], from.x, from.y).insert(Sweet, { x: between(-110, 110), y: between(0, 70) });
}

function hang(commands: CommandsInstance) {
    thing(commands, 'Donkey', '  │ ^^\n~███▀ ', PINK, -100, 35).insert(Pinata);
    thing(commands, 'Star', ' │ \n<✦>', YELLOW, 100, 35).insert(Pinata, { hits: 50, sweets: 9 });
}

stage(SAND, [['\\o__/\n/ \\  ', WHITE, -140, -28]], hang);

addSystemToSchedule(Schedule.First, defineSystem([Res(Time), Commands(), Query(Mut(Pinata))], (time, commands, pinatas) => {
    if (time.frameCount % 40 === 0) for (const [, pinata] of pinatas) pinata.hits--;
    if (time.frameCount % 360 === 200) for (const [entity] of pinatas) commands.entity(entity).insert(Frayed);
    if (time.frameCount % 360 === 0) hang(commands);
}, { name: 'swing' }));

addSystemToSchedule(Schedule.Last, defineSystem([Commands(), Query(Pinata, Optional(Frayed))], (commands, pinatas) => {
    for (const [entity, { hits }, frayed] of pinatas) if (hits <= 0 || frayed) commands.despawn(entity);
}, { name: 'burst' }));

addSystemToSchedule(Schedule.First, defineSystem([Res(Time), Commands(), Query(Mut(Transform), Mut(Sweet))], (time, commands, sweets) => {
    for (const [entity, { position }, sweet] of sweets) {
        sweet.y -= 130 * time.delta;
        if (position.y > -38) Object.assign(position, { x: position.x + sweet.x * time.delta, y: position.y + sweet.y * time.delta });
        if (sweet.y < -350) commands.despawn(entity);
    }
}, { name: 'scatter' }));
