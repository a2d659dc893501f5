import { Commands, Query, Transform, addSystem, defineSystem } from 'esengine';
import { Bubble } from './world';
import './world'; // This sets the scene.

addSystem(defineSystem([Commands(), Query(Transform, Bubble)], (commands, bubbles) =>
{
    for (const [bubble, transform] of bubbles)
    {
        if (transform.position.y > 45f)
        {
            commands.despawn(bubble);
        }
    }
}));
