import { Mut, Query, Schedule, Transform, addSystemToSchedule, defineSystem } from 'esengine';
import { Helium } from './world';
import './world';

addSystemToSchedule(Schedule.PostUpdate, defineSystem([Query(Helium, Mut(Transform))], (rows) => {
    rows.forEach((_, gas, place) => { place.position.y = place.position.y + gas.lift; });
}));
