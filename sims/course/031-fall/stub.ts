import { Mut, Query, Res, Time, Transform, addSystem, defineSystem } from 'esengine';
import { Flake } from './world';
import './world'; // This sets the scene.

addSystem(defineSystem([Query(Mut(Transform), Flake)], (flakes) => {
    for (const [, transform, flake] of flakes) {
        // TODO: move it down.
    }
}, { name: 'fall' }));
