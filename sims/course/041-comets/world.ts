import {
    Mut, Query, Res, ResMut, Schedule, Sprite, Time, Transform,
    addSystem, addSystemToSchedule, defineComponent, defineResource, defineSystem, defineTag,
    type CommandsInstance, type EntityCommands,
} from 'esengine';
import { BLUE, EDGE, GREY, YELLOW, between, sign, stage, thing, wrap } from './scenery';

/** Whatever has this moves to the right, by speed units a second. */
export const Drift = defineComponent('Drift', { speed: 0 });

const Shines = defineTag('Shines');

const Work = defineResource({ rows: 0 }, 'Work');
const Sky = defineResource({ lights: 0, comets: 0, speeds: 0 }, 'Sky');

/** What the latest survey found. */
const found = { lights: 0, comets: 0, speeds: 0 };
let visited = 0;

/** Lists the name and the speed of each light in tonight's sky. A star has a speed of 0. */
export function survey(): [name: string, speed: number][] {
    const lights: [string, number][] = [['Halley', 90], ['Vega', 0], ['Encke', -60]];
    for (let i = Math.floor(between(70, 90)); i > 0; i--) lights.push(['Star', 0]);
    for (let i = Math.floor(between(1, 4)); i > 0; i--) lights.push(['Comet', Math.floor(between(20, 70))]);
    lights.push(['Biela', 0.5], ['Faye', -0.5]);
    found.lights = lights.length;
    found.comets = lights.filter(([, speed]) => speed !== 0).length;
    found.speeds = lights.reduce((sum, [, speed]) => sum + speed, 0);
    return lights;
}

/** Spawns a star or a comet somewhere in the sky. Insert more into what it returns. */
export function light(commands: CommandsInstance, name: string): EntityCommands {
    const x = between(-EDGE, EDGE), y = between(-55, 30);
    if (name === 'Star' || name === 'Vega') return thing(commands, name, '.', GREY, x, y).insert(Shines);
    const slow = name === 'Biela' || name === 'Faye';
    const glyph = slow ? '*' : name === 'Encke' ? '*==--' : '--==*';
    const color = slow ? BLUE : YELLOW;
    return thing(commands, name, glyph, color, x, y).insert(Sprite, { glyph, color, layer: 2 }).insert(Shines);
}

stage(null, []);

addSystem(defineSystem([Res(Time), Query(Mut(Transform), Drift)], (time, drifters) => {
    for (const [, { position }, { speed }] of drifters) position.x = wrap(position.x + speed * time.delta);
    visited = drifters.count();
}, { name: 'drift' }));

addSystemToSchedule(Schedule.Last, defineSystem([ResMut(Work), ResMut(Sky)], (work, sky) => {
    work.set({ rows: visited });
    sky.set({ ...found });
}, { name: 'report' }));

sign(() => `drift visits ${visited} rows, to move ${found.comets} comets`);
