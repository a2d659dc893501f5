import {
    Input, Mut, Query, Res, Time, Transform, addSystem, defineSystem,
} from 'esengine';
import { Wheels } from './world';
import './world'; // This sets the scene.

addSystem(defineSystem([Res(Time), Query(Mut(Transform), Wheels)], (time, cars) => {
    var direction = 0;
    if (Input.isKeyDown("KeyD")) direction += 1;
    if (Input.isKeyDown("KeyA")) direction -= 1;

    for (const [entity, transform, wheels] of cars)
    {
        transform.position.x += direction * wheels.speed * time.delta;
    }
}, { name: 'steer' }));
