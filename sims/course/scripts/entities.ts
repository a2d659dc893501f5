import {
    Commands, Mut, Query, Res, Time, Transform,
    addStartupSystem, addSystem, defineComponent, defineSystem,
} from 'esengine';
import { BLUE, GREEN, GREY, ORANGE, PINK, SAND, actor, stage, wrap } from './scenery';

const Swims = defineComponent('Swims', { speed: 60 });

const setup = defineSystem([Commands()], (commands) => {
    actor(commands, 'Finn', '><(((°>', ORANGE, -120, 30).insert(Swims, { speed: 120 });
    actor(commands, 'Pearl', '><>', PINK, -60, -10).insert(Swims, { speed: 0 });
    actor(commands, 'Rock', '▟█▙', GREY, 30, -35);
    stage(commands, SAND,
        [')\n(\n)', GREEN, -150, -25], ['(\n)', GREEN, 120, -35], [')\n(\n)', GREEN, 145, -25],
        ['°', BLUE, 70, 45], ['o', BLUE, 80, 10], ['°', BLUE, -100, 5]);
}, { name: 'setup' });

const swim = defineSystem(
    [Res(Time), Query(Mut(Transform), Swims)], (time, swimmers) => {
        for (const [, { position }, swims] of swimmers)
            position.x = wrap(position.x + swims.speed * time.delta);
    }, { name: 'swim' });

addStartupSystem(setup);
addSystem(swim);
