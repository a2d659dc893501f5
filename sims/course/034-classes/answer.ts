import { Mut, Query, Res, Time, Transform, addSystem, defineComponent, defineSystem } from 'esengine';
import { BROWN, GRASS, RED, WHITE, YELLOW, stage, thing, wrap } from './scenery';

const Walks = defineComponent('Walks', { speed: 0 });
const Flies = defineComponent('Flies', { ceiling: 0 });

stage(GRASS, [['.-~~-.', WHITE, 150, 48]], (commands) => {
    thing(commands, 'Dog', '\\__<°\n ╹ ╹ ', BROWN, -200, -32).insert(Walks, { speed: 40 });
    thing(commands, 'Duck', '\\_°>', YELLOW, -120, -35).insert(Walks, { speed: 20 }).insert(Flies, { ceiling: 10 });
    thing(commands, 'Balloon', '( )\n │ ', RED, 100, -35).insert(Flies, { ceiling: 40 });
});

addSystem(defineSystem([Res(Time), Query(Mut(Transform), Walks)], (time, walkers) => {
    for (const [, { position }, { speed }] of walkers) position.x = wrap(position.x + speed * time.delta);
}, { name: 'walk' }));

addSystem(defineSystem([Res(Time), Query(Mut(Transform), Flies)], (time, fliers) => {
    for (const [, { position }, { ceiling }] of fliers) position.y = Math.min(ceiling, position.y + 20 * time.delta);
}, { name: 'fly' }));
