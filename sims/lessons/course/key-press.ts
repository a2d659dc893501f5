import {
    Commands, GetWorld, Input, Mut, Query, Res, ResMut, Schedule, Time, Transform,
    addStartupSystem, addSystemToSchedule, defineResource, defineSystem, defineTag,
    type CommandsInstance, type ResMutInstance,
} from 'esengine';
import { GRASS, GREY, YELLOW, actor, sign, stage, write } from './scenery';

const Shot = defineTag('Shot');

const Trigger = defineResource({ pulled: false }, 'Trigger');
/** All the presses of Space, and the shots since the latest one. */
const Tally = defineResource({ presses: 0, shots: 0 }, 'Tally');

const gun = [Commands(), ResMut(Tally)] as const;

function shoot(commands: CommandsInstance, tally: ResMutInstance<{ shots: number }>) {
    actor(commands, 'Shot', '●', YELLOW, -95, -20).insert(Shot);
    tally.get().shots++;
}

const setup = defineSystem([Commands()], (commands) => {
    actor(commands, 'Cannon', '▟████■\n(O)   ', GREY, -135, -30);
    sign(commands, 'Board', '');
    stage(commands, GRASS);
}, { name: 'setup' });

const listen = defineSystem([Res(Input), ResMut(Trigger)], (input, t) => {
    t.set({ pulled: input.isKeyPressed('Space') });
}, { name: 'listen' });

const fire = defineSystem([Res(Trigger), ...gun], (trigger, ...gun) => {
    if (trigger.pulled) shoot(...gun);
}, { name: 'fire' });

const fireOnce = defineSystem([Res(Input), ...gun], (input, ...gun) => {
    if (input.isKeyPressed('Space')) shoot(...gun);
}, { name: 'fireOnce' });

const fly = defineSystem([Res(Time), Commands(), Query(Mut(Transform), Shot)], (time, commands, shots) => {
    for (const [shot, { position }] of shots) {
        position.x += 720 * time.delta;
        if (position.x > 400) commands.despawn(shot);
    }
}, { name: 'fly' });

const count = defineSystem([Res(Input), ResMut(Tally)], (input, tally) => {
    if (input.isKeyPressed('Space')) tally.set({ presses: tally.get().presses + 1, shots: 0 });
}, { name: 'count' });

const display = defineSystem([GetWorld(), Res(Tally)], (world, { presses, shots }) => {
    write(world, 'Board', presses === 0 ? 'Space fires' : `shots from press ${presses}: ${shots}`);
}, { name: 'display' });

addStartupSystem(setup);
addSystemToSchedule(Schedule.First, listen);
addSystemToSchedule(Schedule.First, count);
addSystemToSchedule(Schedule.FixedUpdate, fire);
addSystemToSchedule(Schedule.FixedUpdate, fireOnce);
addSystemToSchedule(Schedule.FixedUpdate, fly);
addSystemToSchedule(Schedule.Last, display);
