import { Commands, Query, Transform, addSystem, defineSystem } from 'esengine';
import { Pinata, spill } from './world';
import './world'; // This loads the rest of the sim. Keep it.

addSystem(defineSystem([Commands(), Query(Transform, Pinata)], (commands, pinatas) => {
    for (const [, transform, pinata] of pinatas) if (pinata.hits <= 0) spill(commands, transform.position, pinata.sweets);
}, { name: 'spill' }));
