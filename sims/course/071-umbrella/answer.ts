import { Mut, Query, Res, Time, Transform, addSystem, defineSystem } from 'esengine';
import { wrap } from './scenery';
import { Shelters, Walks, addWeather } from './world';
import './world'; // This loads the rest of the sim. Keep it.

const hold = defineSystem([Query(Mut(Transform), Shelters), Query(Transform, Walks)], (umbrellas, walkers) => {
    for (const [, umbrella] of umbrellas)
        for (const [, walker] of walkers) umbrella.position.x = walker.position.x;
}, { name: 'hold', runAfter: ['walk', 'gust'] });

const walk = defineSystem([Res(Time), Query(Mut(Transform), Walks)], (time, walkers) => {
    for (const [, { position }] of walkers) position.x = wrap(position.x + 90 * time.delta);
}, { name: 'walk' });

addSystem(hold);
addSystem(walk);
addWeather();
