import {
    Input, Mut, Query, Res, Time, Transform, addSystem, defineSystem,
} from 'esengine';
import { Wheels } from './world';
import './world'; // This sets the scene.

addSystem(defineSystem([Res(Time), Query(Mut(Transform), Wheels)], (time, cars) => {
    // TODO: find the direction from the keys, and move each car.
}, { name: 'steer' }));
