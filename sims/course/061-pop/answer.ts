import { Commands, Query, Transform, addSystem, defineSystem } from 'esengine';
import { Bubble } from './world';
import './world'; // This loads the rest of the sim. Keep it.

addSystem(defineSystem([Commands(), Query(Transform, Bubble)], (commands, bubbles) => {
    for (const [bubble, transform] of bubbles) if (transform.position.y > 45) commands.despawn(bubble);
}, { name: 'pop' }));
