import {
    Commands, Mut, Query, Res, Time, Transform, addSystem, defineSystem,
} from 'esengine';
import { Tap, drip } from './world';
import './world'; // This sets the scene.

addSystem(defineSystem([Res(Time), Commands(), Query(Transform, Mut(Tap))], (time, commands, taps) => {
    for (const [, transform, tap] of taps) {
        // TODO: count the time, and drip.
    }
}, { name: 'leak' }));
