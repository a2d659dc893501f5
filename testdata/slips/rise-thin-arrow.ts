import { Mut, Query, Transform, addSystem, defineSystem } from 'esengine';
import { Helium } from './world';
import './world'; // This sets the scene.

addSystem(defineSystem([Query(Mut(Transform), Helium)], (balloons) -> {
    for (const [entity, transform, helium] of balloons) {
        transform.position.y += helium.lift;
    }
}));
