import { Mut, Query, Transform, addSystem, defineSystem } from 'esengine';
import { Flake } from './world';
import './world'; // This loads the rest of the sim. Keep it.

addSystem(defineSystem([Query(Mut(Transform), Flake)], (flakes) => {
    for (const [, transform, flake] of flakes) {
        transform.position.y -= flake.speed / 60;
    }
}, { name: 'fall' }));
