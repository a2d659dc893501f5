import {
    Mut, Query, Schedule, Transform, addSystemToSchedule, defineComponent,
    defineSystem,
} from 'esengine';
import { BLUE, EDGE, GREEN, PINK, RED, STONE, YELLOW, sign, stage, thing, wrap } from './scenery';

/** speed is in units a second. */
export const Wheels = defineComponent('Wheels', { speed: 150 });

stage(STONE, [['┌──┐\n│::│\n│::│', BLUE, -190, -10], ['┌───┐\n│:::│', PINK, -130, -22], ['┌─\n│ \n│ ', YELLOW, 110, -10], ['▟█▙\n ▌ ', GREEN, 190, -22]], (commands) => {
    thing(commands, 'Car', ' ▄██▄ \n▀o▀▀o▀', RED, 0, -28).insert(Wheels);
});

sign(() => 'A and D drive');

addSystemToSchedule(Schedule.Last, defineSystem([Query(Mut(Transform), Wheels)], (cars) => {
    for (const [, { position }] of cars) if (Math.abs(position.x) > EDGE) position.x = wrap(position.x);
}, { name: 'goRound' }));
