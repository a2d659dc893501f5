import { Mut, Query, Transform, addSystem, defineSystem } from 'esengine';
import { Snail } from './world';
import './world'; // This loads the rest of the sim. Keep it.

addSystem(defineSystem([Query(Transform, Mut(Snail))], (snails) => {
    // TODO: make this right in any order of rows.
    let best = -Infinity;
    for (const [, { position }, snail] of snails) {
        best = Math.max(best, position.x);
        snail.leads = position.x === best;
    }
}, { name: 'judge' }));
