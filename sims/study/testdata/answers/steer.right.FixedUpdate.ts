import { Input, Mut, Query, Res, Schedule, Time, Transform, addSystemToSchedule, defineSystem } from 'esengine';
import { Wheels } from './world';
import './world';

addSystemToSchedule(Schedule.FixedUpdate, defineSystem([Res(Input), Res(Time), Query(Wheels, Mut(Transform))], (keys, time, cars) => {
    const right = keys.isKeyDown('KeyD'), left = keys.isKeyDown('KeyA');
    if (right === left) return;
    cars.forEach((_, { speed }, { position }) => { position.x += (right ? speed : -speed) * time.delta; });
}));
