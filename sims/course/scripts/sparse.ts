import {
    Commands, Mut, Query, Res, Sprite, Time,
    addStartupSystem, addSystem, defineComponent, defineSystem, defineTag,
} from 'esengine';
import { GREY, YELLOW, actor, stage } from './scenery';

const LAMPS = 16;

const Lamp = defineComponent('Lamp', { place: 0, on: false });
const Oil = defineComponent('Oil', { litres: 100 });
const Wick = defineComponent('Wick', { size: 1 });
const Lit = defineTag('Lit');

const setup = defineSystem([Commands()], (commands) => {
    for (let place = 0; place < LAMPS; place++) {
        actor(commands, `Lamp${place + 1}`, '○', GREY, 20 * place - 150, 0).insert(Lamp, { place }).insert(Oil).insert(Wick);
    }
    stage(commands, null); // no floor, which would add a table
}, { name: 'setup' });

/** One lamp changes in each frame. They all go on, from left to right, and then they all go off. */
function shouldShine(place: number, frame: number): boolean {
    return Math.floor((frame - place - 1) / LAMPS) % 2 === 0;
}

const leak = defineSystem([Query(Mut(Oil), Wick)], (lamps) => {
    for (const [, oil, wick] of lamps) oil.litres -= wick.size / 1000;
}, { name: 'leak' });

const useTag = defineSystem([Res(Time), Commands(), Query(Lamp)], (time, commands, lamps) => {
    for (const [entity, { place }] of lamps) {
        if (shouldShine(place, time.frameCount)) commands.entity(entity).insert(Lit);
        else commands.entity(entity).remove(Lit);
    }
}, { name: 'useTag' });

const useField = defineSystem([Res(Time), Query(Mut(Lamp))], (time, lamps) => {
    for (const [, lamp] of lamps) lamp.on = shouldShine(lamp.place, time.frameCount);
}, { name: 'useField' });

const paint = defineSystem([Query(Mut(Sprite), Lamp), Query(Mut(Sprite), Lit)], (lamps, tagged) => {
    const on = { glyph: '●', color: YELLOW }, off = { glyph: '○', color: GREY };
    for (const [, sprite, lamp] of lamps) Object.assign(sprite, lamp.on ? on : off);
    for (const [, sprite] of tagged) Object.assign(sprite, on);
}, { name: 'paint' });

addStartupSystem(setup);
addSystem(leak);
addSystem(useTag);
addSystem(useField);
addSystem(paint);
