import {
    Input, Mut, Query, Res, Time, Transform, addSystem, defineSystem,
} from 'esengine';
import { Wheels } from './world';
import './world'; // This loads the rest of the sim. Keep it.

addSystem(defineSystem([Res(Time), Res(Input), Query(Mut(Transform), Wheels)], (time, input, cars) => {
    let direction = 0;
    if (input.isKeyDown('KeyD')) direction += 1;
    if (input.isKeyDown('KeyA')) direction -= 1;
    for (const [, transform, wheels] of cars) transform.position.x += direction * wheels.speed * time.delta;
}, { name: 'steer' }));
