import { Commands, Query, Transform, addSystem, defineSystem } from 'esengine';
import { Bubble } from './world';
import './world'; // This sets the scene.

addSystem(defineSystem([Commands(), Query(Transform, Bubble)], (commands, bubbles) => {
    for (const [entity, transform] : bubbles) {
        if (transform.position.y > 45) {
            commands.despawn(entity);
        }
    }
}, { name: "popBubbles" }));
