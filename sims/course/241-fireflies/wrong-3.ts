// The churn has only moved to another system.
import {
    Commands, Mut, Query, Res, Sprite, Time,
    addStartupSystem, addSystem, defineComponent, defineSystem, defineTag,
} from 'esengine';
import { hatch, shines, swarm } from './world';
import './world'; // This loads the rest of the sim. Keep it.

const Lit = defineTag('Lit');
const Firefly = defineComponent('Firefly', { beat: 0, lit: false });

addSystem(defineSystem([Res(Time), Query(Mut(Firefly))], (time, flies) => {
    for (const [, fly] of flies) fly.lit = shines(fly.beat, time.elapsed);
}, { name: 'blink' }));

addSystem(defineSystem([Query(Mut(Sprite), Firefly)], (flies) => {
    for (const [, sprite, fly] of flies) sprite.glyph = fly.lit ? '*' : '.';
}, { name: 'paint' }));

addStartupSystem(defineSystem([Commands()], (commands) => {
    for (const [name, beat] of swarm()) hatch(commands, name).insert(Firefly, { beat });
}, { name: 'setup' }));

addSystem(defineSystem([Commands(), Query(Firefly)], (commands, flies) => {
    for (const [entity, fly] of flies) {
        if (fly.lit) commands.entity(entity).insert(Lit);
        else commands.entity(entity).remove(Lit);
    }
}, { name: 'mark' }));
