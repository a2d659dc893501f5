import { GetWorld, Mut, Query, Transform, addSystem, defineSystem } from 'esengine';
import { wrap } from './scenery';
import { Asleep, Sheep } from './world';
import './world';

addSystem(defineSystem([GetWorld(), Query(Mut(Transform), Sheep)], (world, flock) => {
    flock.forEach((sheep, { position }) => {
        if (!world.has(sheep, Asleep)) position.x = wrap(position.x + 0.5);
    });
}));
