import { Commands, Mut, Query, Res, Time, Transform, addSystem, defineSystem } from 'esengine';
import { Tap, drip } from './world';
import './world';

addSystem(defineSystem([Res(Time), Commands(), Query(Transform, Mut(Tap))], (time, commands, taps) => {
    taps.forEach((_, transform, tap) => {
        const total = tap.waited + time.delta;
        for (let n = Math.floor(total / tap.every); n > 0; n--) drip(commands, transform);
        tap.waited = total % tap.every;
    });
}));
