import {
    Added, Commands, GetWorld, Input, Mut, Query, Res, ResMut, Schedule, Time, Transform,
    addStartupSystem, addSystemToSchedule, defineResource, defineSystem, defineTag,
    type CommandsInstance,
} from 'esengine';
import { GRASS, GREY, YELLOW, actor, sign, stage, write } from './scenery';

const Shot = defineTag('Shot');

const Gun = defineResource({ pulled: false }, 'Gun');
/** All the presses of Space, and the shots since the latest one. */
const Tally = defineResource({ presses: 0, shots: 0 }, 'Tally');

const shoot = (commands: CommandsInstance) => actor(commands, 'Shot', '●', YELLOW, -95, -20).insert(Shot);

const setup = defineSystem([Commands()], (commands) => {
    actor(commands, 'Cannon', '▟████■\n(O)   ', GREY, -135, -30);
    sign(commands, 'Board', 'Space fires');
    stage(commands, GRASS);
}, { name: 'setup' });

const listen = defineSystem([Res(Input), ResMut(Gun)], (input, gun) => {
    gun.set({ pulled: input.isKeyPressed('Space') });
}, { name: 'listen' });

const fire = defineSystem([Res(Gun), Commands()], (gun, commands) => {
    if (gun.pulled) shoot(commands);
}, { name: 'fire' });

const fireOnce = defineSystem([Res(Input), Commands()], (input, commands) => {
    if (input.isKeyPressed('Space')) shoot(commands);
}, { name: 'fireOnce' });

const fly = defineSystem([Res(Time), Commands(), Query(Mut(Transform), Shot)], (time, commands, shots) => {
    for (const [shot, { position }] of shots) {
        position.x += 720 * time.delta;
        if (position.x > 400) commands.despawn(shot);
    }
}, { name: 'fly' });

const count = defineSystem([GetWorld(), Res(Input), ResMut(Tally), Query(Added(Shot))], (world, input, tally, fired) => {
    if (input.isKeyPressed('Space')) tally.set({ presses: tally.get().presses + 1, shots: 0 });
    tally.get().shots += fired.count();
    if (tally.get().presses > 0) write(world, 'Board', `shots from the last press: ${tally.get().shots}`);
}, { name: 'count' });

addStartupSystem(setup);
addSystemToSchedule(Schedule.First, listen);
addSystemToSchedule(Schedule.FixedUpdate, fire);
addSystemToSchedule(Schedule.FixedUpdate, fireOnce);
addSystemToSchedule(Schedule.FixedUpdate, fly);
addSystemToSchedule(Schedule.Last, count);
