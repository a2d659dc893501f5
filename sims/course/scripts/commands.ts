import {
    Commands, GetWorld, Query, Res, ResMut, Schedule, Time,
    addStartupSystem, addSystem, addSystemToSchedule, defineResource, defineSystem, defineTag,
    type CommandsInstance, type TimeData,
} from 'esengine';
import { ORANGE, SAND, YELLOW, actor, sign, stage, write } from './scenery';

const FULL = 9;

const Egg = defineTag('Egg');

const Tally = defineResource({ eggs: 0 }, 'Tally');

const due = (time: TimeData) => time.frameCount % 30 === 1;

function spawnEgg(commands: CommandsInstance, time: TimeData) {
    const place = Math.floor(time.frameCount / 30) % FULL;
    actor(commands, 'Egg', '0', YELLOW, 30 * place - 70, -40).insert(Egg);
}

const setup = defineSystem([Commands()], (commands) => {
    actor(commands, 'Hen', '   ,, \n\\_( °>\n(___) ', ORANGE, -120, -20);
    sign(commands, 'Board', 'tally: 0');
    stage(commands, SAND);
}, { name: 'setup' });

const collect = defineSystem([Res(Time), Commands(), Query(Egg)], (time, commands, eggs) => {
    if (due(time) && eggs.count() >= FULL) eggs.forEach((egg) => commands.despawn(egg));
}, { name: 'collect' });

const lay = defineSystem([Res(Time), Commands(), Query(Egg), ResMut(Tally)],
    (time, commands, eggs, tally) => {
        if (!due(time)) return;
        spawnEgg(commands, time);
        tally.set({ eggs: eggs.count() });
    }, { name: 'lay' });

const recount = defineSystem([Query(Egg), ResMut(Tally)], (eggs, tally) => {
    tally.set({ eggs: eggs.count() });
}, { name: 'recount', runAfter: ['lay'] });

const display = defineSystem([GetWorld(), Res(Tally)], (world, tally) => {
    write(world, 'Board', `tally: ${tally.eggs}`);
}, { name: 'display' });

addStartupSystem(setup);
addSystem(collect);
addSystem(lay);
addSystem(recount);
addSystemToSchedule(Schedule.Last, display);
