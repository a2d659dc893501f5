import {
    Query, ResMut, Transform, addSystem, defineResource, defineSystem,
} from 'esengine';
import { Frog, showRecord } from './world';
import './world'; // This sets the scene.

const Best = defineResource({ height: 0 }, 'Best')

const keep_record = defineSystem([ResMut(Best), Query(Transform, Frog)], (best, frogs) => {
    for (const [entity, transform, frog] of frogs) {
        if (transform.position.y > best.get().height) {
            best.get().height = transform.position.y
        }
    }
})

showRecord(Best);
