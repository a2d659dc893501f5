import {
    Commands, Mut, Query, Res, Time, Transform, addSystem, defineSystem,
} from 'esengine';
import { Tap, drip } from './world';
import './world'; // This loads the rest of the sim. Keep it.

addSystem(defineSystem([Res(Time), Commands(), Query(Transform, Mut(Tap))], (time, commands, taps) => {
    for (const [, transform, tap] of taps) {
        // TODO: add to tap.waited, and call drip when it is time.
    }
}, { name: 'leak' }));
