import {
    Query, ResMut, Transform, addSystem, defineResource, defineSystem,
} from 'esengine';
import { Frog, showRecord } from './world';
import './world'; // This sets the scene.

const Best = defineResource({ height: 0 }, 'Best')

addSystem(defineSystem([ResMut(Best), Query(Transform, Frog)], (best, frogs) => {
    for (const [_, transform, frog] of frogs) {
        best.get().height = max(best.get().height, transform.position.y)
    }
}))

showRecord(Best);
