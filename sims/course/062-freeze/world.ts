import {
    Mut, Query, Res, Schedule, Sprite, Time, Transform,
    addSystemToSchedule, defineComponent, defineSystem, defineTag,
} from 'esengine';
import { BLUE, ORANGE, WHITE, YELLOW, stage, thing, wrap } from './scenery';

export const Skater = defineTag('Skater');
export const Frozen = defineTag('Frozen');
/** It falls while a penguin skates, and rises to 100 while it is frozen. */
export const Warmth = defineComponent('Warmth', { value: 100 });

stage(WHITE, [['\\│/\n─O─', YELLOW, 210, 40], ['  /\\\n /  \\/\\', BLUE, -170, 20]], (commands) => {
    for (const [i, name] of ['Pip', 'Pingo', 'Peg'].entries())
        thing(commands, name, ' ', WHITE, 120 * i - 200, -25).insert(Skater).insert(Warmth, { value: 90 - 25 * i });
    thing(commands, 'Snowman', ' o \n(:)', WHITE, 160, -25).insert(Warmth, { value: 0 });
});

const penguins = Query(Mut(Transform), Mut(Sprite), Mut(Warmth)).with(Skater);

addSystemToSchedule(Schedule.Last, defineSystem([Res(Time), penguins.without(Frozen)], (time, skating) => {
    for (const [, { position }, sprite, warmth] of skating) {
        position.x = wrap(position.x + 70 * time.delta);
        warmth.value -= 30 * time.delta;
        Object.assign(sprite, { glyph: `${Math.round(warmth.value)}\n(°>\n/_)`, color: { ...ORANGE } });
    }
}, { name: 'skate' }));

addSystemToSchedule(Schedule.Last, defineSystem([Res(Time), penguins.with(Frozen)], (time, frozen) => {
    for (const [, , sprite, warmth] of frozen) {
        warmth.value = Math.min(100, warmth.value + 60 * time.delta);
        Object.assign(sprite, { glyph: `${Math.round(warmth.value)}\n[(°>]\n[/_)]`, color: { ...BLUE } });
    }
}, { name: 'sunbathe' }));
