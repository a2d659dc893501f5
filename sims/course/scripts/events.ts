import {
    Added, Commands, EventReader, EventWriter, GetWorld, Query, Res, ResMut, Schedule, Time,
    addStartupSystem, addSystem, addSystemToSchedule, defineEvent, defineResource, defineSystem, defineTag,
    type CommandsInstance, type TimeData,
} from 'esengine';
import { BLUE, GREY, ORANGE, RED, SAND, WHITE, actor, sign, stage, write } from './scenery';

const Flame = defineTag('Flame');
const Wet = defineTag('Wet');
/** Shown for a few frames, until the next fire. */
const Passing = defineTag('Passing');

const Spark = defineEvent('Spark');
const Smoke = defineEvent('Smoke');
const Alarm = defineEvent('Alarm');

/** The frame in which the latest fire began, and how many frames later the water came. */
const Report = defineResource({ fire: 0, delay: -1 }, 'Report');

const due = (time: TimeData) => time.frameCount % 6 === 1;

function water(commands: CommandsInstance) {
    actor(commands, 'Water', "'.'.'\n.'.'.", BLUE, 120, -25).insert(Wet).insert(Passing);
}

function light(commands: CommandsInstance) {
    actor(commands, 'Fire', ' )( \n(/\\)', ORANGE, -120, -25).insert(Flame).insert(Passing);
}

const setup = defineSystem([Commands()], (commands) => {
    sign(commands, 'Board', '');
    stage(commands, SAND, ['stove', WHITE, -120, 15], ['smoke', WHITE, -40, 15], ['bell', WHITE, 40, 15], ['water', WHITE, 120, 15]);
}, { name: 'setup' });

const tidy = defineSystem([Res(Time), Commands(), Query(Passing), ResMut(Report)], (time, commands, passing, report) => {
    if (!due(time)) return;
    passing.forEach((entity) => commands.despawn(entity));
    report.set({ fire: time.frameCount, delay: -1 });
}, { name: 'tidy' });

const strike = defineSystem([Res(Time), Commands(), EventWriter(Spark)],
    (time, commands, sparks) => {
        if (due(time)) { light(commands); sparks.send(); }
    }, { name: 'strike' });

const smoulder = defineSystem([EventReader(Spark), EventWriter(Smoke), Commands()], (sparks, smoke, commands) => {
    if (sparks.isEmpty()) return;
    actor(commands, 'Cloud', ' (~)\n(~~)', GREY, -40, -25).insert(Passing);
    smoke.send();
}, { name: 'smoulder' });

const ring = defineSystem([EventReader(Smoke), EventWriter(Alarm), Commands()], (smoke, alarms, commands) => {
    if (smoke.isEmpty()) return;
    actor(commands, 'Bell', '((▲))', RED, 40, -25).insert(Passing);
    alarms.send();
}, { name: 'ring' });

const spray = defineSystem([EventReader(Alarm), Commands()], (alarms, commands) => {
    if (!alarms.isEmpty()) water(commands);
}, { name: 'spray' });

const sprayOnSpark = defineSystem(
    [EventReader(Spark), Commands()], (sparks, commands) => {
        if (!sparks.isEmpty()) water(commands);
    }, { name: 'sprayOnSpark' });

const sprayOnFlame = defineSystem(
    [Query(Added(Flame)), Commands()], (flames, commands) => {
        if (!flames.isEmpty()) water(commands);
    }, { name: 'sprayOnFlame', runAfter: ['strike'] });

const measure = defineSystem([GetWorld(), Res(Time), Query(Wet), ResMut(Report)], (world, time, wet, report) => {
    const latest = report.get();
    if (latest.delay < 0 && !wet.isEmpty()) latest.delay = time.frameCount - latest.fire;
    write(world, 'Board', `fire in frame ${latest.fire}` + (latest.delay < 0 ? '' : `, water in ${latest.fire + latest.delay}`));
}, { name: 'measure' });

addStartupSystem(setup);
addSystemToSchedule(Schedule.First, tidy);
for (const system of [strike, smoulder, ring, spray, sprayOnSpark, sprayOnFlame]) addSystem(system);
addSystemToSchedule(Schedule.Last, measure);
