import {
    GetWorld, Mut, Query, Res, Time, Transform, addSystem, defineSystem,
} from 'esengine';
import { Bee, Flower, flyTowards } from './world';
import './world'; // This loads the rest of the sim. Keep it.

addSystem(defineSystem(
    [Res(Time), GetWorld(), Query(Mut(Transform), Mut(Bee)), Query(Flower)],
    (time, world, bees, flowers) => {
        for (const [, transform, bee] of bees) {
            if (!world.valid(bee.flower)) continue;
            const flower = world.get(bee.flower, Transform);
            flyTowards(transform.position, flower.position, time.delta);
        }
    },
    { name: 'visit' },
));
