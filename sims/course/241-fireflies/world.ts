import {
    Query, ResMut, Schedule, Sprite, addSystemToSchedule, defineResource, defineSystem,
    type CommandsInstance, type Entity, type EntityCommands,
} from 'esengine';
import { EDGE, GRASS, YELLOW, between, stage, thing } from './scenery';

const NAMES = ['Ada', 'Bo'], FIREFLIES = 30;

/** How often a row has been in another place than in the frame before. */
const Rows = defineResource({ moved: 0 }, 'Rows');

/** Lists the name and the beat of each firefly. The beat, from 0 to 1, says when it shines. */
export function swarm(): [name: string, beat: number][] {
    return Array.from({ length: FIREFLIES }, (_, i) => [NAMES[i] ?? 'Fly', (i % 2) / 2 + i / 100]);
}

/** Spawns a dark firefly. Insert more into what it returns. */
export function hatch(commands: CommandsInstance, name: string): EntityCommands {
    return thing(commands, name, '.', YELLOW, between(-EDGE, EDGE), between(-35, 55));
}

/** A firefly shines for one half of every second. */
export function shines(beat: number, seconds: number): boolean {
    return (seconds + beat) % 1 < 0.5;
}

stage(GRASS, []);

let before: Entity[] = [];

addSystemToSchedule(Schedule.Last, defineSystem([ResMut(Rows), Query(Sprite)], (rows, sprites) => {
    const now = [...sprites].map(([entity]) => entity);
    rows.get().moved += before.filter((entity, row) => entity !== now[row]).length;
    before = now;
}, { name: 'report' }));
