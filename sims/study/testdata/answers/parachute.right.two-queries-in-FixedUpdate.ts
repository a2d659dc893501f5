import { Mut, Query, Res, Schedule, Time, Transform, addSystemToSchedule, defineSystem } from 'esengine';
import { Diver, Parachute } from './world';
import './world';

const divers = Query(Mut(Transform)).with(Diver).without(Parachute), gliders = Query(Mut(Transform), Parachute).with(Diver);

addSystemToSchedule(Schedule.FixedUpdate, defineSystem([Res(Time), divers, gliders], (time, fast, slow) => {
    for (const [, { position }] of fast) position.y -= 60 * time.delta;
    for (const [, { position }, { speed }] of slow) position.y -= speed * time.delta;
}));
