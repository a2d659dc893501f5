import {
    Commands, Mut, Query, Res, Sprite, Time,
    addStartupSystem, addSystem, defineComponent, defineSystem, defineTag,
} from 'esengine';
import { hatch, shines, swarm } from './world';
import './world'; // This loads the rest of the sim. Keep it.

// TODO: replace the tag with a field. Then change blink and paint.
const Lit = defineTag('Lit');
const Firefly = defineComponent('Firefly', { beat: 0 });

addSystem(defineSystem([Res(Time), Commands(), Query(Firefly)], (time, commands, flies) => {
    for (const [entity, fly] of flies) {
        if (shines(fly.beat, time.elapsed)) commands.entity(entity).insert(Lit);
        else commands.entity(entity).remove(Lit);
    }
}, { name: 'blink' }));

addSystem(defineSystem(
    [Query(Mut(Sprite), Lit), Query(Mut(Sprite), Firefly).without(Lit)], (lit, dark) => {
        for (const [, sprite] of lit) sprite.glyph = '*';
        for (const [, sprite] of dark) sprite.glyph = '.';
    }, { name: 'paint' }));

addStartupSystem(defineSystem([Commands()], (commands) => {
    for (const [name, beat] of swarm()) hatch(commands, name).insert(Firefly, { beat });
}, { name: 'setup' }));
