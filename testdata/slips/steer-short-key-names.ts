import {
    Input, Mut, Query, Res, Time, Transform, addSystem, defineSystem,
} from 'esengine';
import { Wheels } from './world';
import './world'; // This sets the scene.

addSystem(defineSystem([Res(Time), Res(Input), Query(Mut(Transform), Wheels)], (time, input, cars) => {
    let horizontal = 0;
    if (input.isKeyDown("d"))
        horizontal += 1;
    if (input.isKeyDown("a"))
        horizontal -= 1;

    for (const [car, transform, wheels] of cars)
    {
        transform.position.x += horizontal * wheels.speed * time.delta;
    }
}, { name: 'steer' }));
