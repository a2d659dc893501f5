import { Mut, Query, Sprite, Transform, addSystem, defineSystem } from 'esengine';
import { wrap } from './scenery';
import { Asleep, Sheep } from './world';
import './world'; // This loads the rest of the sim. Keep it.

// TODO: add filters to this query.
const grazing = Query(Mut(Transform), Sprite);

addSystem(defineSystem([grazing], (flock) => {
    for (const [, transform] of flock) transform.position.x = wrap(transform.position.x + 0.5);
}, { name: 'graze' }));
