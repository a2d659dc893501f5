import { Query, addSystem, defineSystem } from 'esengine';
import { Cargo, report } from './world';
import './world'; // This sets the scene.

addSystem(defineSystem([Query(Cargo)], (crates) => {
    int total = 0;
    for (const [entity, cargo] of crates) {
        total += cargo.tons;
    }
    report(total);
}, { name: 'weigh' }));
