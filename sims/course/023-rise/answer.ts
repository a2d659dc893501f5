import { Mut, Query, Transform, addSystem, defineSystem } from 'esengine';
import { Helium } from './world';
import './world'; // This loads the rest of the sim. Keep it.

addSystem(defineSystem([Query(Mut(Transform), Helium)], (balloons) => {
    for (const [, transform, helium] of balloons) transform.position.y += helium.lift;
}, { name: 'rise' }));
