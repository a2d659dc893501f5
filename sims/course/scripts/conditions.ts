import {
    Commands, GetWorld, Mut, Query, Res, ResMut, Schedule, Sprite, Time, Transform,
    addStartupSystem, addSystem, addSystemSetToSchedule, addSystemToSchedule,
    defineCondition, defineResource, defineSystem, defineSystemSet, defineTag, every,
} from 'esengine';
import { GRASS, GREY, ORANGE, WHITE, YELLOW, actor, sign, stage, wrap, write } from './scenery';

const Flies = defineTag('Flies');
const Blinks = defineTag('Blinks');

const Sky = defineResource({ light: 100 }, 'Sky');
const Clock = defineResource({ chimes: 0 }, 'Clock');

const setup = defineSystem([Commands()], (commands) => {
    actor(commands, 'Owl', '{-,-}\n/)_) ', ORANGE, -120, -25).insert(Blinks);
    actor(commands, 'Bat', '/\\o/\\', GREY, -40, 20).insert(Flies);
    sign(commands, 'Board', '');
    stage(commands, GRASS, [' ▲ \n(◷)\n▐█▌', WHITE, 130, -10], ['(', YELLOW, 170, 45]);
}, { name: 'setup' });

const isDark = defineCondition([Res(Sky)], (sky) => sky.light < 20);

const flit = defineSystem([Res(Time), Query(Mut(Transform), Flies)], (time, bats) => {
    for (const [, { position }] of bats) {
        position.x = wrap(position.x + 120 * time.delta);
        position.y = 15 + 15 * Math.sin(position.x / 20);
    }
}, { name: 'flit' });

const stare = defineSystem([Query(Mut(Sprite), Blinks)], (owls) => {
    for (const [, sprite] of owls) sprite.glyph = '{O,O}\n/)_) ';
}, { name: 'stare' });

const chime = defineSystem([ResMut(Clock)], (clock) => {
    clock.get().chimes++;
}, { name: 'chime', runIf: every(0.5) });

addStartupSystem(setup);
addSystemSetToSchedule(Schedule.Update, defineSystemSet('night', { systems: [flit, stare], runIf: isDark, chain: true }));
addSystem(chime);
addSystemToSchedule(Schedule.Last, defineSystem([GetWorld(), Res(Sky), Res(Clock)], (world, sky, clock) => {
    write(world, 'Board', `light ${sky.light}   chimes ${clock.chimes}`);
}, { name: 'display' }));
