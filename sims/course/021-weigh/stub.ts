import { Query, addSystem, defineSystem } from 'esengine';
import { Cargo, report } from './world';
import './world'; // This loads the rest of the sim. Keep it.

addSystem(defineSystem([Query(Cargo)], (crates) => {
    // TODO: add up the tons of all crates, and report the total.
    report(0);
}, { name: 'weigh' }));
