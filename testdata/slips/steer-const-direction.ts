import {
    Input, Mut, Query, Res, Time, Transform, addSystem, defineSystem,
} from 'esengine';
import { Wheels } from './world';
import './world'; // This sets the scene.

addSystem(defineSystem([Res(Time), Res(Input), Query(Mut(Transform), Wheels)], (time, input, cars) => {
    const direction = 0;
    if (input.isKeyDown("KeyD")) {
        direction++;
    }
    if (input.isKeyDown("KeyA")) {
        direction--;
    }
    for (const [entity, transform, wheels] of cars) {
        transform.position.x += direction * wheels.speed * time.delta;
    }
}, { name: 'steer' }));
