import { Mut, Query, Sprite, Transform, addSystem, defineSystem } from 'esengine';
import { wrap } from './scenery';
import { Asleep, Sheep } from './world';
import './world'; // This sets the scene.

const grazing = Query(Mut(Transform), Sprite).with<Sheep>().without<Asleep>();

addSystem(defineSystem([grazing], (flock) => {
    for (const [, transform] of flock) transform.position.x = wrap(transform.position.x + 0.5);
}, { name: 'graze' }));
