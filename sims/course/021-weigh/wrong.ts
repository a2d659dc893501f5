import { Query, addSystem, defineSystem } from 'esengine';
import { Cargo, report } from './world';
import './world'; // This loads the rest of the sim. Keep it.

let total = 0;

addSystem(defineSystem([Query(Cargo)], (crates) => {
    for (const [, cargo] of crates) total += cargo.tons;
    report(total);
}, { name: 'weigh' }));
