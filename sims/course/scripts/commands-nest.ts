import {
    Added, Commands, GetWorld, Query, Res, ResMut, Schedule, Time,
    addStartupSystem, addSystem, addSystemToSchedule, defineResource, defineSystem, defineTag,
} from 'esengine';
import { ORANGE, RED, SAND, YELLOW, actor, sign, stage, write } from './scenery';

const Egg = defineTag('Egg');

const Tally = defineResource({ eggs: 0 }, 'Tally');

const setup = defineSystem([Commands()], (commands) => {
    actor(commands, 'Hen', '   ,, \n\\_( °>\n(___) ', ORANGE, -140, -20);
    actor(commands, 'Fox', '/\\_/\\\n\\°v°/', RED, 150, -30);
    sign(commands, 'Board', 'tally: 0');
    stage(commands, SAND);
}, { name: 'setup' });

// The hen lays every 20 frames, and the fox takes all the eggs once there are six.
const nest = defineSystem([Res(Time), Commands(), Query(Egg)], (time, commands, eggs) => {
    if (time.frameCount % 20 !== 1) return;
    if (eggs.count() === 6) eggs.forEach((egg) => commands.despawn(egg));
    else actor(commands, 'Egg', '0', YELLOW, 30 * eggs.count() - 70, -40).insert(Egg);
}, { name: 'nest' });

const audit = defineSystem([Query(Egg), ResMut(Tally)],
    (eggs, tally) => tally.set({ eggs: eggs.count() }),
    { name: 'audit', runBefore: ['nest'] });

const census = defineSystem([Query(Egg), ResMut(Tally)],
    (eggs, tally) => tally.set({ eggs: eggs.count() }),
    { name: 'census', runAfter: ['nest'] });

const review = defineSystem([Query(Added(Egg)), ResMut(Tally)],
    (newEggs, tally) => tally.set({ eggs: newEggs.count() }),
    { name: 'review', runAfter: ['nest'] });

addStartupSystem(setup);
for (const system of [audit, nest, census, review]) addSystem(system);
addSystemToSchedule(Schedule.Last, defineSystem([GetWorld(), Res(Tally)], (world, tally) => {
    write(world, 'Board', `tally: ${tally.eggs}`);
}, { name: 'display' }));
