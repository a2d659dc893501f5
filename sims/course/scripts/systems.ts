import {
    Commands, Mut, Query, Transform,
    addStartupSystem, addSystem, defineSystem, defineTag,
} from 'esengine';
import { BLUE, GRASS, GREY, RED, WHITE, YELLOW, actor, stage } from './scenery';

const GROUND = -30, SKY = 40;

const Helium = defineTag('Helium');
const Tied = defineTag('Tied');

const setup = defineSystem([Commands()], (commands) => {
    actor(commands, 'Red', '(Red)\n  │  ', RED, -100, GROUND).insert(Helium);
    actor(commands, 'Blue', '(Blue)\n  ┴   ', BLUE, 0, GROUND).insert(Helium).insert(Tied);
    actor(commands, 'Brick', '[Brick]', GREY, 100, GROUND - 10);
    stage(commands, GRASS, ['.-~~-.', WHITE, 70, 45], ['.~-.', WHITE, -50, 25], ['\\│/\n─O─', YELLOW, 160, 40]);
}, { name: 'setup' });

const rise = defineSystem(
    [Query(Mut(Transform), Helium).without(Tied)], (balloons) => {
        for (const [, { position }] of balloons)
            position.y = Math.min(position.y + 1, SKY);
    }, { name: 'rise' });

const rain = defineSystem([Query(Mut(Transform), Helium)], (balloons) => {
    for (const [, { position }] of balloons)
        position.y = Math.max(position.y - 2, GROUND);
}, { name: 'rain' });

addStartupSystem(setup);
addSystem(rise);
addSystem(rain);
