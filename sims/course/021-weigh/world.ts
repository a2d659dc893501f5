import {
    Commands, Mut, Query, Res, ResMut, Schedule, Time, Transform,
    addSystemToSchedule, defineComponent, defineResource, defineSystem,
    type CommandsInstance,
} from 'esengine';
import { BROWN, ORANGE, PINK, SEA, WHITE, YELLOW, between, sign, stage, thing } from './scenery';

/** A crate on the barge. */
export const Cargo = defineComponent('Cargo', { tons: 1 });

const Scales = defineResource({ tons: 0 }, 'Scales');

let reported = 0;

/** Puts a total on the harbour's sign. */
export function report(tons: number): void {
    reported = tons;
}

const crate = (commands: CommandsInstance, name: string, tons: number, place: number, y: number) =>
    thing(commands, name, `[${tons}]`, [ORANGE, YELLOW, PINK][place % 3], 42 * place - 150, y).insert(Cargo, { tons });

stage(SEA, [['\\' + '▄'.repeat(40) + '/', BROWN, 0, -38], ['~v~', WHITE, 200, 30]], (commands) => {
    crate(commands, 'Tea', 2, 0, -15);
    crate(commands, 'Rice', 3, 1, -15);
    crate(commands, 'Iron', 4, 2, -15);
});

addSystemToSchedule(Schedule.First, defineSystem([Res(Time), Commands(), Query(Mut(Transform), Cargo)], (time, commands, crates) => {
    for (const [, { position }] of crates) position.y = Math.max(-15, position.y - 90 * time.delta);
    if (time.frameCount % 90 === 0 && crates.count() < 8) crate(commands, 'Crate', Math.floor(between(1, 10)), crates.count(), 60);
}, { name: 'crane' }));

addSystemToSchedule(Schedule.Last, defineSystem([ResMut(Scales)], (scales) => scales.set({ tons: reported }), { name: 'report' }));

sign(() => `on board: ${reported} tons`);
