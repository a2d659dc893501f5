import { Query, addSystem, defineSystem } from 'esengine';
import { Cargo, report } from './world';
import './world'; // This sets the scene.

addSystem(defineSystem([Query(Cargo)], (crates) => {
    const weights = []
    for (const [entity, cargo] of crates) {
        weights.append(cargo.tons)
    }
    let total = 0
    for (const w of weights) {
        total += w
    }
    report(total);
}, { name: 'weigh' }));
