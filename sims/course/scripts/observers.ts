import {
    Commands, GetWorld, INVALID_ENTITY, Mut, OnAdd, Query, Res, Sprite, Time, Trigger,
    addObserver, addStartupSystem, addSystem, defineComponent, defineSystem, defineTag,
} from 'esengine';
import { BLUE, GRASS, GREEN, ORANGE, actor, stage } from './scenery';

const Tree = defineComponent('Tree', { next: INVALID_ENTITY });
const Burning = defineTag('Burning');
const Wet = defineTag('Wet');

const setup = defineSystem([Commands()], (commands) => {
    let next = INVALID_ENTITY;
    ['Elm', 'Oak', 'Fir', 'Yew', 'Ash'].forEach((name, i) => {
        next = actor(commands, name, ` ▲ \n▲▲▲\n${name}`, GREEN, 140 - 70 * i, -15).insert(Tree, { next }).id();
    });
    stage(commands, GRASS);
}, { name: 'setup' });

// Lightning strikes the Ash in every frame.
const strike = defineSystem([GetWorld(), Commands()], (world, commands) => {
    const ash = world.findEntityByName('Ash');
    if (ash) commands.entity(ash).insert(Burning);
}, { name: 'strike' });

addObserver(OnAdd(Burning), defineSystem([Trigger(), GetWorld(), Commands()],
    (trigger, world, commands) => {
        const { next } = world.get(trigger.entity, Tree);
        if (world.valid(next) && !world.has(next, Wet))
            commands.entity(next).insert(Burning);
    }, { name: 'spread' }));

const paint = defineSystem(
    [Res(Time), Query(Mut(Sprite), Burning), Query(Mut(Sprite), Wet).without(Burning)], (time, burning, wet) => {
        const flames = time.frameCount % 20 < 10 ? ') (\n(/)' : '( )\n(\\)';
        for (const [, sprite] of burning) Object.assign(sprite, { glyph: flames + sprite.glyph.slice(-4), color: { ...ORANGE } });
        for (const [, sprite] of wet) sprite.color = { ...BLUE };
    }, { name: 'paint', runAfter: ['strike'] });

addStartupSystem(setup);
addSystem(strike);
addSystem(paint);
