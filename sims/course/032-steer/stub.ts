import {
    Input, Mut, Query, Res, Time, Transform, addSystem, defineSystem,
} from 'esengine';
import { Wheels } from './world';
import './world'; // This loads the rest of the sim. Keep it.

addSystem(defineSystem([Res(Time), Query(Mut(Transform), Wheels)], (time, cars) => {
    // TODO: ask for Res(Input) above, read the keys, move each car.
}, { name: 'steer' }));
