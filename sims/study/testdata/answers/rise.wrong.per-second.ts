import { Mut, Query, Res, Time, Transform, addSystem, defineSystem } from 'esengine';
import { Helium } from './world';
import './world';

addSystem(defineSystem([Res(Time), Query(Mut(Transform), Helium)], (time, rows) => {
    for (const [, place, gas] of rows) place.position.y += 60 * gas.lift * time.delta;
}));
