import { Mut, Query, Res, Schedule, Time, Transform, addSystemToSchedule, defineSystem } from 'esengine';
import { Flake } from './world';
import './world';

addSystemToSchedule(Schedule.FixedUpdate, defineSystem([Query(Flake, Mut(Transform)), Res(Time)], (flakes, { delta }) => {
    flakes.forEach((_, { speed }, { position }) => { position.y += -speed * delta; });
}));
