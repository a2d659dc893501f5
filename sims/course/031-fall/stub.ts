import { Mut, Query, Res, Time, Transform, addSystem, defineSystem } from 'esengine';
import { Flake } from './world';
import './world'; // This loads the rest of the sim. Keep it.

addSystem(defineSystem([Query(Mut(Transform), Flake)], (flakes) => {
    for (const [, transform, flake] of flakes) {
        // TODO: move this flake down. The system also needs Res(Time).
    }
}, { name: 'fall' }));
