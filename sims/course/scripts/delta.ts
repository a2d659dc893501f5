import {
    Commands, GetWorld, Mut, Query, Res, ResMut, Schedule, Time, Transform,
    addStartupSystem, addSystem, addSystemToSchedule, defineResource, defineSystem, defineTag,
} from 'esengine';
import { GRASS, GREEN, WHITE, actor, sign, stage, wrap, write } from './scenery';

const Hops = defineTag('Hops');
const Plods = defineTag('Plods');

/** Each runner's measured speed, in units a second. */
const Pace = defineResource({ hare: 0, tortoise: 0 }, 'Pace');
const LastSeen = defineResource({ hare: -150, tortoise: -150 }, 'LastSeen');

const hares = Query(Mut(Transform), Hops), tortoises = Query(Mut(Transform), Plods);

const setup = defineSystem([Commands()], (commands) => {
    actor(commands, 'Hare', '  \\\\ \no(_°>', WHITE, -150, 10).insert(Hops);
    actor(commands, 'Tortoise', ',(##)°', GREEN, -150, -38).insert(Plods);
    sign(commands, 'Board', '');
    stage(commands, GRASS);
}, { name: 'setup' });

const hop = defineSystem([hares], (hares) => {
    for (const [, { position }] of hares) position.x += 2;
}, { name: 'hop' });

const hopByTime = defineSystem([Res(Time), hares], (time, hares) => {
    for (const [, { position }] of hares) position.x += 120 * time.delta;
}, { name: 'hopByTime' });

const plod = defineSystem([Res(Time), tortoises], (time, all) => {
    for (const [, { position }] of all) position.x += 120 * time.delta;
}, { name: 'plod' });

const measure = defineSystem(
    [GetWorld(), Res(Time), ResMut(Pace), ResMut(LastSeen), hares, tortoises],
    (world, time, pace, lastSeen, hares, tortoises) => {
        for (const [runner, query] of [['hare', hares], ['tortoise', tortoises]] as const) {
            for (const [, { position }] of query) {
                pace.get()[runner] = Math.round((position.x - lastSeen.get()[runner]) / time.delta);
                lastSeen.get()[runner] = position.x = wrap(position.x);
            }
        }
        write(world, 'Board', `speed: hare ${pace.get().hare}, tortoise ${pace.get().tortoise}`);
    }, { name: 'measure' });

addStartupSystem(setup);
addSystem(hop);
addSystem(hopByTime);
addSystem(plod);
addSystemToSchedule(Schedule.Last, measure);
