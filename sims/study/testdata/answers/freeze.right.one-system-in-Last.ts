import { Commands, Query, Schedule, addSystemToSchedule, defineSystem } from 'esengine';
import { Frozen, Skater, Warmth } from './world';
import './world';

addSystemToSchedule(Schedule.Last, defineSystem([Query(Warmth, Skater), Commands()], (rows, commands) => {
    rows.forEach((entity, { value }) => {
        if (value <= 0) commands.entity(entity).insert(Frozen);
        else if (value >= 100) commands.entity(entity).remove(Frozen);
    });
}));
