import {
    Commands, Mut, Query, Transform,
    addStartupSystem, addSystem, defineComponent, defineSystem,
} from 'esengine';
import { GRASS, GREEN, ORANGE, PINK, actor, stage, wrap } from './scenery';

const Frog = defineComponent('Frog', { legs: 1, awake: true });

const setup = defineSystem([Commands()], (commands) => {
    actor(commands, 'Ada', '@..@ Ada', GREEN, -150, 35).insert(Frog, { legs: 2 });
    actor(commands, 'Bo', '@..@ Bo ', ORANGE, -150, 0).insert(Frog, { legs: 5 });
    actor(commands, 'Cy', '@..@ Cy ', PINK, -150, -35).insert(Frog, { legs: 3 });
    stage(commands, GRASS);
}, { name: 'setup' });

const hop = defineSystem([Query(Mut(Transform), Frog)], (frogs) => {
    for (const [, { position }, frog] of frogs) {
        const jump = frog.legs * 20;
        if (frog.awake && jump < 100)
            position.x += jump;
    }
}, { name: 'hop' });

// A frog that leaves on the right comes back on the left.
const comeBack = defineSystem([Query(Mut(Transform), Frog)], (frogs) => {
    for (const [, { position }] of frogs) position.x = wrap(position.x);
}, { name: 'comeBack', runAfter: ['hop'] });

addStartupSystem(setup);
addSystem(hop);
addSystem(comeBack);
