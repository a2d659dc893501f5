import {
    Changed, Commands, GetWorld, Mut, Name, Query, ResMut, Sprite,
    addStartupSystem, addSystem, defineComponent, defineResource, defineSystem, defineTag,
    type Color,
} from 'esengine';
import { GREEN, PINK, SAND, YELLOW, actor, sign, stage, write } from './scenery';

const Water = defineComponent('Water', { level: 100 });
const Full = defineTag('Full');

/** How many plants the latest frame has drawn again. */
const Work = defineResource({ redrawn: 0 }, 'Work');

const picture = (name: string, level: number) => `  ${level < 100 ? '.,.' : '\\@/'}\n  \\█/\n${name} ${Math.floor(level)}`;

const setup = defineSystem([Commands()], (commands) => {
    const plant = (name: string, color: Color, x: number, level: number) =>
        actor(commands, name, picture(name, level), color, x, -15).insert(Water, { level });
    plant('Rose', PINK, -110, 100);
    plant('Fern', GREEN, 0, 10);
    plant('Lily', YELLOW, 110, 100);
    sign(commands, 'Board', '');
    stage(commands, SAND);
}, { name: 'setup' });

const water = defineSystem([Query(Mut(Water)).without(Full)], (plants) => {
    for (const [, water] of plants)
        if (water.level < 100) water.level += 0.25;
}, { name: 'water' });

const redraw = defineSystem(
    [GetWorld(), ResMut(Work), Query(Changed(Water), Name, Mut(Sprite))], (world, work, plants) => {
        work.set({ redrawn: plants.count() });
        for (const [, water, name, sprite] of plants) sprite.glyph = picture(name.value, water.level);
        write(world, 'Board', `changed in this frame: ${work.get().redrawn}`);
    }, { name: 'redraw' });

addStartupSystem(setup);
addSystem(water);
addSystem(redraw);
