import {
    Query, ResMut, Transform, addSystem, defineResource, defineSystem,
} from 'esengine';
import { Frog, showRecord } from './world';
import './world'; // This sets the scene.

const Best = defineResource("Best", { height: 0 });

addSystem(defineSystem([ResMut(Best), Query(Transform, Frog)], (best, frogs) => {
    for (const [entity, transform, frog] of frogs) {
        best.get().height = Math.max(best.get().height, transform.position.y);
    }
}, { name: "keepRecord" }));

showRecord(Best);
