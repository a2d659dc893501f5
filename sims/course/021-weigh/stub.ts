import { Query, addSystem, defineSystem } from 'esengine';
import { Cargo, report } from './world';
import './world'; // This sets the scene.

addSystem(defineSystem([Query(Cargo)], (crates) => {
    // TODO: add up the tons of all the crates.
    report(0);
}, { name: 'weigh' }));
