// paint still asks for the tag.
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

addSystem(defineSystem(
    [Query(Mut(Sprite), Lit), Query(Mut(Sprite), Firefly).without(Lit)], (lit, dark) => {
        for (const [, sprite] of lit) sprite.glyph = '*';
        for (const [, sprite] of dark) sprite.glyph = '.';
    }, { name: 'paint' }));

addStartupSystem(defineSystem([Commands()], (commands) => {
    for (const [name, beat] of swarm()) hatch(commands, name).insert(Firefly, { beat });
}, { name: 'setup' }));
