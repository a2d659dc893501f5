import { EventWriter, Query, Schedule, Transform, addSystemToSchedule, defineSystem } from 'esengine';
import { Finished, Racer } from './world';
import './world';

const told = new Set<number>();

addSystemToSchedule(Schedule.Last, defineSystem([Query(Transform).with(Racer), EventWriter(Finished)], (racers, out) => {
    racers.forEach((who, { position }) => {
        if (position.x >= 180 && !told.has(who)) {
            told.add(who);
            out.send({ who });
        }
    });
}));
