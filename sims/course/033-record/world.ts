import {
    Mut, Query, Res, Schedule, Time, Transform, addSystemToSchedule,
    defineComponent, defineSystem, type ResourceDef,
} from 'esengine';
import { GREEN, SEA, YELLOW, between, sign, stage, thing } from './scenery';

/** jump is the height of its next leap. */
export const Frog = defineComponent('Frog', { jump: 50 });

stage(SEA, [['(', YELLOW, 200, 55], ['\\|/', GREEN, -220, -36], ['\\|', GREEN, 180, -36]], (commands) => {
    for (const [i, name] of ['Hop', 'Skip', 'Plop'].entries()) thing(commands, name, '@..@\n(--)', GREEN, 110 * i - 130, -28).insert(Frog);
});

addSystemToSchedule(Schedule.Last, defineSystem([Res(Time), Query(Mut(Transform), Mut(Frog))], (time, frogs) => {
    for (const [, { position }, frog] of frogs) {
        const arc = Math.sin(4 * time.elapsed + position.x);
        if (frog.jump === 0) continue;
        if (arc < 0) frog.jump = between(30, 75);
        position.y = -28 + frog.jump * Math.max(0, arc);
    }
}, { name: 'leap' }));

/** Adds a system that puts the record on the sign. */
export function showRecord(best: ResourceDef<{ height: number }>): void {
    let height = 0;
    addSystemToSchedule(Schedule.Last, defineSystem([Res(best)], (record) => { height = record.height; }, { name: 'readRecord' }));
    sign(() => `the record is ${height.toFixed(1)}`);
}
