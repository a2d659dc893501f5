import { Commands, Query, Schedule, Transform, addSystemToSchedule, defineSystem } from 'esengine';
import { Bubble } from './world';
import './world';

addSystemToSchedule(Schedule.Last, defineSystem([Query(Transform).with(Bubble), Commands()], (rows, commands) => {
    rows.forEach((entity, { position }) => {
        if (position.y > 45) commands.despawn(entity);
    });
}));
