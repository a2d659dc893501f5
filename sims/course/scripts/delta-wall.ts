import {
    Commands, GetWorld, Mut, Query, Res, ResMut, Schedule, Sprite, Time, Transform, Velocity,
    addStartupSystem, addSystem, addSystemToSchedule, defineResource, defineSystem,
    type QueryInstance, type ResMutInstance, type TimeData, type TransformData, type VelocityData,
} from 'esengine';
import { ORANGE, RED, SAND, actor, sign, stage, write } from './scenery';

const START = -150, WALL = 75, THICKNESS = 12;

type Counts = { bounced: number; escaped: number };
const Score = defineResource<Counts>({ bounced: 0, escaped: 0 }, 'Score');

const setup = defineSystem([Commands()], (commands) => {
    actor(commands, 'Ball', '●', ORANGE, START, -10).insert(Velocity, { linear: { x: 300 } });
    actor(commands, 'Wall', '', RED, WALL, -12).insert(Sprite, { size: { x: THICKNESS, y: 76 }, color: RED });
    sign(commands, 'Board', '');
    stage(commands, SAND);
}, { name: 'setup' });

const needs = [Res(Time), Query(Mut(Transform), Mut(Velocity)), ResMut(Score)] as const;

function physics(time: TimeData, balls: QueryInstance<[TransformData, VelocityData]>, score: ResMutInstance<Counts>) {
    for (const [, { position }, { linear }] of balls) {
        position.x += linear.x * time.delta;
        if (linear.x > 0 && Math.abs(position.x - WALL) < THICKNESS / 2) {
            linear.x = -linear.x;
            score.get().bounced++;
        }
        if (position.x > 180) score.get().escaped++;
        if (position.x > 180 || position.x < START) [position.x, linear.x] = [START, Math.abs(linear.x)];
    }
}

const fly = defineSystem(needs, physics, { name: 'fly' });
const flyFixed = defineSystem(needs, physics, { name: 'flyFixed' });

const display = defineSystem([GetWorld(), Res(Score)], (world, score) => {
    write(world, 'Board', `bounced ${score.bounced}   went through ${score.escaped}`);
}, { name: 'display' });

addStartupSystem(setup);
addSystemToSchedule(Schedule.FixedUpdate, flyFixed);
addSystem(fly);
addSystemToSchedule(Schedule.Last, display);
