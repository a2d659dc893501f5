import {
    Mut, Query, Res, Time, Transform, addSystem, defineComponent,
    defineSystem,
} from 'esengine';
import { BLUE, GREEN, GREY, SAND, stage, wrap } from './scenery';

/** Whatever has this swims to the right, by speed units a second. */
export const Swims = defineComponent('Swims', { speed: 60 });

stage(SAND, [
    [')\n(\n)', GREEN, -200, -20], ['(\n)', GREEN, -175, -30], [')\n(\n)', GREEN, 190, -20], ['▟█▙', GREY, 90, -38],
    ['°', BLUE, 120, 45], ['o', BLUE, 130, 10], ['°', BLUE, -90, 50],
]);

addSystem(defineSystem([Res(Time), Query(Mut(Transform), Swims)], (time, fish) => {
    for (const [, transform, swims] of fish) transform.position.x = wrap(transform.position.x + swims.speed * time.delta);
}, { name: 'swim' }));
