import {
    Query, ResMut, Transform, addSystem, defineResource, defineSystem,
} from 'esengine';
import { Frog, showRecord } from './world';
import './world'; // This loads the rest of the sim. Keep it.

const Best = defineResource({ height: 0 }, 'Best');

addSystem(defineSystem([ResMut(Best), Query(Transform, Frog)], (best, frogs) => {
    for (const [, transform] of frogs) best.get().height = Math.max(best.get().height, transform.position.y);
}, { name: 'judge' }));

showRecord(Best);
