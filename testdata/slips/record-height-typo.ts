import {
    Query, ResMut, Transform, addSystem, defineResource, defineSystem,
} from 'esengine';
import { Frog, showRecord } from './world';
import './world'; // This sets the scene.

const Best = defineResource({ height: 0 }, "Best");

addSystem(defineSystem([ResMut(Best), Query(Transform, Frog)], (best, frogs) =>
{
    for (const [entity, transform, frog] of frogs)
    {
        var y = transform.position.y;
        if (y > best.get().height)
        {
            best.get().heigth = y;
        }
    }
}));

showRecord(Best);
