import { Query, addSystem, defineSystem } from 'esengine';
import { Cargo, report } from './world';
import './world'; // This sets the scene.

var totalTons = 0;

addSystem(defineSystem([Query(Cargo)], (crates) =>
{
    for (const [entity, cargo] of crates)
    {
        totalTons += cargo.tons;
    }
    report(totalTons);
}, { name: 'weigh' }));
