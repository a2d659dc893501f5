import { Query, addSystem, defineSystem } from 'esengine';
import { Cargo, report } from './world';
import './world'; // This sets the scene.

addSystem(defineSystem([Query(Cargo)], (crates) => {
    let total = 0
    for (const [entity, cargo] in crates) {
        total += cargo.tons
    }
    report(total);
}, { name: 'weigh' }));
