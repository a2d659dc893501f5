import {
    Mut, Query, Res, Schedule, Time, Transform, addSystemToSchedule,
    defineComponent, defineSystem, type CommandsInstance, type Entity,
    type Vec2,
} from 'esengine';
import { BLUE, GRASS, GREEN, ORANGE, PINK, WHITE, stage, thing } from './scenery';

/** pace is how quickly it catches up. */
export const Dog = defineComponent('Dog', { pace: 2 });

const Strolls = defineComponent('Strolls', { about: 0 });

/** Spawns an owner, and returns the entity. */
export function owner(commands: CommandsInstance, name: string, x: number): Entity {
    return thing(commands, name, ' o \n/█\\', x < 0 ? PINK : BLUE, x, -5).insert(Strolls, { about: x }).id();
}

/** Spawns a dog. Call more on what it returns. */
export function dog(commands: CommandsInstance, name: string, x: number) {
    return thing(commands, name, '\\__/°>', name === 'Fifi' ? WHITE : ORANGE, x, -38).insert(Dog, { pace: name === 'Fifi' ? 0.8 : 3 });
}

/** Moves a dog's position towards a place, for that many seconds. */
export function trot(position: Vec2, to: Readonly<Vec2>, pace: number, seconds: number): void {
    position.x += (to.x - position.x) * Math.min(1, pace * seconds);
}

stage(GRASS, [['▟██▙\n▜██▛\n ▐▌ ', GREEN, 0, 10]]);

addSystemToSchedule(Schedule.First, defineSystem([Res(Time), Query(Mut(Transform), Strolls)], (time, owners) => {
    for (const [, { position }, { about }] of owners) position.x = about * (1 + 0.6 * Math.sin(time.elapsed));
}, { name: 'stroll' }));
