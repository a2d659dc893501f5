import {
    Mut, Query, Res, Schedule, Time, Transform, addSystemToSchedule,
    defineSystem, defineTag,
} from 'esengine';
import { BROWN, ORANGE, PINK, RED, SEA, WHITE, YELLOW, stage, thing } from './scenery';

export const Sails = defineTag('Sails');
export const Passenger = defineTag('Passenger');

stage(SEA, [['▄▄▄▄▄▄\n║ ║ ║ ', BROWN, -225, -38], ['~v~', WHITE, 40, 45], [' █ \n ▒ \n▟█▙', RED, 220, -15]], (commands) => {
    thing(commands, 'Ferry', '\\▄▄▄▄▄▄▄▄▄▄▄/', ORANGE, -150, -36).insert(Sails);
    thing(commands, 'Ann', '\\o/', PINK, -170, -22).insert(Passenger);
    thing(commands, 'Bob', '\\o_', YELLOW, -130, -22).insert(Passenger);
});

addSystemToSchedule(Schedule.First, defineSystem([Res(Time), Query(Mut(Transform), Sails)], (time, ferries) => {
    if (time.elapsed < 0.5) return;
    for (const [, { position }] of ferries) position.x = -150 * Math.cos(0.7 * (time.elapsed - 0.5));
}, { name: 'sail' }));
