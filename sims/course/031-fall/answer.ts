import { Mut, Query, Res, Time, Transform, addSystem, defineSystem } from 'esengine';
import { Flake } from './world';
import './world'; // This loads the rest of the sim. Keep it.

addSystem(defineSystem([Res(Time), Query(Mut(Transform), Flake)], (time, flakes) => {
    for (const [, transform, flake] of flakes) {
        transform.position.y -= flake.speed * time.delta;
    }
}, { name: 'fall' }));
