import { Mut, Query, Res, Schedule, Time, Transform, addSystem, addSystemToSchedule, defineSystem } from 'esengine';
import { wrap } from './scenery';
import { Shelters, Walks, addWeather } from './world';
import './world';

const hold = defineSystem([Query(Mut(Transform), Shelters), Query(Transform, Walks)], (umbrellas, walkers) => {
    for (const [, umbrella] of umbrellas)
        for (const [, walker] of walkers) umbrella.position.x = walker.position.x;
}, { name: 'hold' });

const walk = defineSystem([Res(Time), Query(Mut(Transform), Walks)], (time, walkers) => {
    for (const [, { position }] of walkers) position.x = wrap(position.x + 90 * time.delta);
}, { name: 'walk' });

addSystemToSchedule(Schedule.PostUpdate, hold);
addSystem(walk);
addWeather();
