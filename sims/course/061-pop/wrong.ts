import { Mut, Query, Sprite, Transform, addSystem, defineSystem } from 'esengine';
import { Bubble } from './world';
import './world'; // This loads the rest of the sim. Keep it.

addSystem(defineSystem([Query(Transform, Mut(Sprite), Bubble)], (bubbles) => {
    for (const [, transform, sprite] of bubbles) if (transform.position.y > 45) sprite.enabled = false;
}, { name: 'pop' }));
