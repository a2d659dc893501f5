import {
    Commands, GetWorld, Mut, Query, Res, ResMut, Schedule, Transform,
    addStartupSystem, addSystem, addSystemToSchedule, defineResource, defineSystem, defineTag,
} from 'esengine';
import { GRASS, RED, WHITE, actor, sign, stage, wrap, write } from './scenery';

const IN_THE_BARN = 1000;

const Sheep = defineTag('Sheep');
const Asleep = defineTag('Asleep');

/** How many rows have been visited in this frame. */
const Work = defineResource({ rows: 0 }, 'Work');

const setup = defineSystem([Commands()], (commands) => {
    for (const x of [-150, -60, 30]) actor(commands, 'Sheep', '(@@@)°\n ╹ ╹  ', WHITE, x, -30).insert(Sheep);
    for (let i = 0; i < IN_THE_BARN; i++) commands.spawn().insert(Transform).insert(Sheep).insert(Asleep);
    sign(commands, 'Board', '');
    stage(commands, GRASS, [' /‾‾\\ \n│ zZ │\n│1000│', RED, 140, -15]);
}, { name: 'setup' });

const flock = Query(Mut(Transform), Sheep);

const askEach = defineSystem(
    [GetWorld(), ResMut(Work), flock], (world, work, all) => {
        for (const [sheep, { position }] of all) {
            work.get().rows++;
            if (!world.has(sheep, Asleep)) position.x = wrap(position.x + 1);
        }
    }, { name: 'askEach' });

const pickTables = defineSystem(
    [ResMut(Work), flock.without(Asleep)], (work, awake) => {
        for (const [, { position }] of awake) {
            work.get().rows++;
            position.x = wrap(position.x + 1);
        }
    }, { name: 'pickTables' });

addStartupSystem(setup);
addSystemToSchedule(Schedule.First, defineSystem([ResMut(Work)], (work) => work.set({ rows: 0 }), { name: 'reset' }));
addSystem(askEach);
addSystem(pickTables);
addSystemToSchedule(Schedule.Last, defineSystem([GetWorld(), Res(Work)], (world, work) => {
    write(world, 'Board', `rows visited: ${work.rows}`);
}, { name: 'display' }));
