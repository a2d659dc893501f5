import {
    Commands, Mut, Query, Res, Sprite, Time,
    addStartupSystem, addSystem, defineComponent, defineSystem, defineTag,
} from 'esengine';
import { WHITE, actor, stage } from './scenery';

const AWAKE = '(@@@)°\n ╹ ╹  ', SLEEPING = '    zZ\n(@@@).';

const Wool = defineComponent('Wool', { length: 0 });
const Asleep = defineTag('Asleep');

const setup = defineSystem([Commands()], (commands) => {
    ['Ada', 'Bo', 'Cy'].forEach((name, i) => actor(commands, name, AWAKE, WHITE, 110 * i - 110, -30).insert(Wool));
    stage(commands, null); // no floor, which would add a table
}, { name: 'setup' });

const doze = defineSystem(
    [Res(Time), Commands(), Query(Wool)], (time, commands, sheep) => {
        const [first] = sheep.single() ?? [];
        if (first && time.frameCount === 1)
            commands.entity(first).insert(Asleep);
    }, { name: 'doze' });

const grow = defineSystem([Res(Time), Query(Mut(Wool))], (time, sheep) => {
    for (const [, wool] of sheep) wool.length += time.delta;
}, { name: 'grow' });

const pose = defineSystem(
    [Query(Mut(Sprite), Wool).without(Asleep), Query(Mut(Sprite), Asleep)], (awake, asleep) => {
        for (const [, sprite] of awake) sprite.glyph = AWAKE;
        for (const [, sprite] of asleep) sprite.glyph = SLEEPING;
    }, { name: 'pose' });

addStartupSystem(setup);
addSystem(doze);
addSystem(grow);
addSystem(pose);
