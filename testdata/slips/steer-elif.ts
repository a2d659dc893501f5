import {
    Input, Mut, Query, Res, Time, Transform, addSystem, defineSystem,
} from 'esengine';
import { Wheels } from './world';
import './world'; // This sets the scene.

addSystem(defineSystem([Res(Time), Res(Input), Query(Mut(Transform), Wheels)], (time, input, cars) => {
    const right = input.isKeyDown('KeyD')
    const left = input.isKeyDown('KeyA')
    let direction = 0
    if (right && !left) {
        direction = 1
    } elif (left && !right) {
        direction = -1
    }
    for (const [entity, transform, wheels] of cars) {
        transform.position.x += direction * wheels.speed * time.delta
    }
}, { name: 'steer' }));
