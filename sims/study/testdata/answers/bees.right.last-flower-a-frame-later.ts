import { Mut, Query, Res, Time, Transform, addSystem, defineSystem } from 'esengine';
import { Bee, Flower, flyTowards } from './world';
import './world';

addSystem(defineSystem([Res(Time), Query(Mut(Transform), Mut(Bee)), Query(Transform).with(Flower)], (time, bees, flowers) => {
    bees.forEach((_, transform, bee) => {
        const row = flowers.get(bee.flower);
        if (row) flyTowards(transform.position, row[1].position, time.delta);
        else for (const [flower] of flowers) bee.flower = flower;
    });
}));
