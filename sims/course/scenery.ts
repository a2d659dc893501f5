// What the exercises share: colours, a stage, and short ways to put things on it.
// On the stage x runs from -240 to 240, and y from -60 up to 60. The ground is at -45.

import {
    Camera, Commands, GetWorld, Schedule, Sprite, Text, Transform,
    addStartupSystem, addSystemToSchedule, color, defineSystem,
    type Color, type CommandsInstance, type EntityCommands, type World,
} from 'esengine';

export const EDGE = 240;

export const RED = color(1, 0.42, 0.4), ORANGE = color(1, 0.64, 0.28), YELLOW = color(1, 0.87, 0.35);
export const GREEN = color(0.45, 0.84, 0.48), BLUE = color(0.42, 0.72, 1), PINK = color(0.96, 0.56, 0.86);
export const WHITE = color(0.94, 0.94, 0.92), GREY = color(0.6, 0.62, 0.68), BROWN = color(0.72, 0.52, 0.32);

/** Colours for the ground. */
export const GRASS = color(0.14, 0.42, 0.1), SEA = color(0.15, 0.33, 0.58), SAND = color(0.55, 0.46, 0.28), STONE = color(0.3, 0.31, 0.36);

/** Spawns a named entity with a Transform and a Sprite. Insert more into what it returns. */
export function thing(commands: CommandsInstance, name: string, glyph: string, color: Color, x: number, y: number): EntityCommands {
    return commands.spawn(name).insert(Transform, { position: { x, y } }).insert(Sprite, { glyph, color, layer: 1 });
}

/** Something that is only there to be looked at. */
export type Prop = [glyph: string, color: Color, x: number, y: number];

/** Adds a Startup system that calls fill, and then spawns the camera, the ground and the props. */
export function stage(ground: Color | null, props: Prop[], fill?: (commands: CommandsInstance) => void): void {
    addStartupSystem(defineSystem([Commands()], (commands) => {
        fill?.(commands);
        const camera = commands.spawn('Stage').insert(Transform).insert(Camera, { orthoSize: 60, aspectRatio: 4 }).id();
        const add = (name: string, x: number, y: number) => commands.spawn(name).insert(Transform, { position: { x, y } }).setParent(camera);
        if (ground) add('Ground', 0, -545).insert(Sprite, { size: { x: 6000, y: 1000 }, color: ground, layer: -1 });
        for (const [glyph, tint, x, y] of props) add('Prop', x, y).insert(Sprite, { glyph, color: { ...tint, a: 0.7 } });
    }, { name: 'stage' }));
}

/** Puts up a sign. At the end of each frame it says what words returns. */
export function sign(words: (world: World) => string): void {
    addSystemToSchedule(Schedule.Last, defineSystem([GetWorld()], (world) => {
        const board = world.findEntityByName('Sign') ?? world.spawn('Sign');
        if (!world.has(board, Transform)) world.insert(board, Transform, { position: { y: 50 } });
        world.set(board, Text, { content: words(world), color: WHITE });
    }, { name: 'sign' }));
}

/** Brings what has left the stage on one side back in on the other. */
export function wrap(x: number): number {
    return ((x + EDGE) % (2 * EDGE) + 2 * EDGE) % (2 * EDGE) - EDGE;
}

/** Returns a random number. It follows the run's seed, so a run repeats. */
export function between(low: number, high: number): number {
    return low + Math.random() * (high - low);
}
