import { Mut, Query, Transform, addSystem, defineSystem } from 'esengine';
import { Snail } from './world';
import './world'; // This loads the rest of the sim. Keep it.

addSystem(defineSystem([Query(Transform, Mut(Snail))], (snails) => {
    let best = -Infinity;
    for (const [, { position }] of snails) {
        best = Math.max(best, position.x);
    }
    for (const [, { position }, snail] of snails) {
        snail.leads = position.x === best;
    }
}, { name: 'judge' }));
