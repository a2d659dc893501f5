import {
    Commands, GetWorld, Mut, Query, Res, ResMut, Schedule, Time, Transform,
    addStartupSystem, addSystem, addSystemToSchedule, defineResource, defineSystem, defineTag,
} from 'esengine';
import { BLUE, GRASS, ORANGE, actor, sign, stage, wrap, write } from './scenery';

const SPEED = 100;

const OnRails = defineTag('OnRails');
const Flies = defineTag('Flies');

/** The fixed steps that have run in this frame. */
const Steps = defineResource({ count: 0 }, 'Steps');

const trains = Query(Mut(Transform), OnRails);

const setup = defineSystem([Commands()], (commands) => {
    actor(commands, 'Train', '▗▄▖▄▟▙\n▝o▘o▀o', ORANGE, -140, -30).insert(OnRails);
    actor(commands, 'Plane', '╘══╪═>', BLUE, -140, 20).insert(Flies);
    sign(commands, 'Board', '');
    stage(commands, GRASS);
}, { name: 'setup' });

const reset = defineSystem([ResMut(Steps)], (steps) => steps.set({ count: 0 }), { name: 'reset' });

const chug = defineSystem([Res(Time), trains, ResMut(Steps)],
    (time, trains, steps) => {
        for (const [, { position }] of trains)
            position.x = wrap(position.x + SPEED * time.delta);
        steps.get().count++;
    }, { name: 'chug' });

const fly = defineSystem([Res(Time), Query(Mut(Transform), Flies)], (time, planes) => {
    for (const [, { position }] of planes) position.x = wrap(position.x + SPEED * time.delta);
}, { name: 'fly' });

const display = defineSystem([GetWorld(), Res(Time), Res(Steps)], (world, time, steps) => {
    write(world, 'Board', `delta ${Math.round(1000 * time.delta)} ms   steps ${steps.count}`);
}, { name: 'display' });

addStartupSystem(setup);
addSystemToSchedule(Schedule.First, reset);
addSystemToSchedule(Schedule.FixedUpdate, chug);
addSystem(fly);
addSystemToSchedule(Schedule.Last, display);
