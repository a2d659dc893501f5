import { Mut, Query, Res, Schedule, Time, Transform, addSystemToSchedule, defineComponent, defineSystem } from 'esengine';
import { BROWN, GRASS, RED, WHITE, YELLOW, stage, thing, wrap } from './scenery';

const Walks = defineComponent('Walks', { speed: 40 });
const Flies = defineComponent('Flies', { ceiling: 40, climb: 20 });

stage(GRASS, [['.-~~-.', WHITE, 150, 48]], (commands) => {
    thing(commands, 'Dog', '\\__<°\n ╹ ╹ ', BROWN, -200, -32).insert(Walks);
    thing(commands, 'Duck', '\\_°>', YELLOW, -120, -35).insert(Walks, { speed: 20 }).insert(Flies, { ceiling: 10 });
    thing(commands, 'Balloon', '( )\n │ ', RED, 100, -35).insert(Flies);
});

addSystemToSchedule(Schedule.FixedUpdate, defineSystem([Res(Time), Query(Mut(Transform), Walks)], (time, walkers) => {
    for (const [, { position }, { speed }] of walkers) position.x = wrap(position.x + speed * time.delta);
}, { name: 'walk' }));

addSystemToSchedule(Schedule.FixedUpdate, defineSystem([Res(Time), Query(Mut(Transform), Flies)], (time, fliers) => {
    for (const [, { position }, { ceiling, climb }] of fliers) position.y = Math.min(ceiling, position.y + climb * time.delta);
}, { name: 'fly' }));
