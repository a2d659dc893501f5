import {
    Mut, Optional, Query, Res, Time, Transform, addSystem, defineSystem,
} from 'esengine';
import { Parachute } from './world';
import './world'; // This loads the rest of the sim. Keep it.

addSystem(defineSystem([Res(Time), Query(Mut(Transform), Optional(Parachute))], (time, divers) => {
    for (const [, transform, parachute] of divers) transform.position.y -= (parachute?.speed ?? 60) * time.delta;
}, { name: 'fall' }));
