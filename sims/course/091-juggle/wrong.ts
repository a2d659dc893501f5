import { Mut, Query, Res, Time, Transform, addSystem, defineSystem } from 'esengine';
import { Ball, HANDS } from './world';
import './world'; // This loads the rest of the sim. Keep it.

const GRAVITY = 360, THROW = 216;

const fly = defineSystem([Res(Time), Query(Mut(Transform), Mut(Ball))], (time, balls) => {
    const delta = time.fixedDelta;
    for (const [, { position }, ball] of balls) {
        ball.rise -= GRAVITY * delta;
        position.y += ball.rise * delta;
        if (position.y < HANDS) {
            position.y = HANDS;
            ball.rise = THROW;
        }
    }
}, { name: 'fly' });

addSystem(fly);
