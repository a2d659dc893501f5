import { Mut, Query, Res, Time, Transform, addSystem, defineSystem } from 'esengine';
import { Flake } from './world';
import './world'; // This sets the scene.

addSystem(defineSystem([Res(Time), Query(Mut(Transform), Flake)], (time, flakes) => {
    for (const [, transform, flake] of flakes) {
        const distance = flake.speed * time.delta
        transform.position.y += distance
    }
}, { name: 'fall' }));
