import { Query, addSystem, defineSystem } from 'esengine';
import { Cargo, report } from './world';
import './world'; // This loads the rest of the sim. Keep it.

addSystem(defineSystem([Query(Cargo)], (crates) => {
    let total = 0;
    for (const [, cargo] of crates) total += cargo.tons;
    report(total);
}, { name: 'weigh' }));
