// What the lessons' sims share: colours, a stage, and short ways to spawn on it.
// On the stage x runs from -180 to 180, and y from -60 up to 60.

import {
    Camera, Sprite, Text, Transform, color,
    type Color, type CommandsInstance, type EntityCommands, type World,
} from 'esengine';

export const RED = color(1, 0.4, 0.42);
export const ORANGE = color(1, 0.62, 0.25);
export const YELLOW = color(1, 0.85, 0.3);
export const GREEN = color(0.42, 0.82, 0.45);
export const BLUE = color(0.4, 0.7, 1);
export const PINK = color(0.95, 0.55, 0.85);
export const WHITE = color(0.93, 0.93, 0.9);
export const GREY = color(0.58, 0.6, 0.66);

export const GRASS = color(0.2, 0.42, 0.24);
export const SEA = color(0.15, 0.33, 0.58);
export const SAND = color(0.55, 0.46, 0.28);

/** Spawns a named entity that can be seen. */
export function actor(commands: CommandsInstance, name: string, glyph: string, color: Color, x: number, y: number): EntityCommands {
    return commands.spawn(name)
        .insert(Transform, { position: { x, y } })
        .insert(Sprite, { glyph, color, layer: 1 });
}

/** Spawns a named line of text. */
export function sign(commands: CommandsInstance, name: string, content: string, x = 0, y = 50): EntityCommands {
    return commands.spawn(name)
        .insert(Transform, { position: { x, y } })
        .insert(Text, { content, color: WHITE });
}

/** Changes what a sign says. */
export function write(world: World, name: string, content: string): void {
    const entity = world.findEntityByName(name);
    if (entity) world.set(entity, Text, { content, color: WHITE });
}

export type Prop = [glyph: string, color: Color, x: number, y: number];

/** Spawns the camera, and as its children the floor and whatever is only there to be looked at. */
export function stage(commands: CommandsInstance, floor: Color | null, ...props: Prop[]): void {
    const root = commands.spawn('Stage').insert(Transform).insert(Camera, { orthoSize: 60, aspectRatio: 3 }).id();
    const prop = (x: number, y: number) => commands.spawn('Prop').insert(Transform, { position: { x, y } }).setParent(root);
    if (floor) prop(0, -250).insert(Sprite, { size: { x: 4000, y: 400 }, color: floor, layer: -1 });
    for (const [glyph, color, x, y] of props) prop(x, y).insert(Sprite, { glyph, color: { ...color, a: 0.7 } });
}

/** Brings what has left the stage on one side back in on the other. */
export function wrap(x: number): number {
    return x - 360 * Math.floor((x + 180) / 360);
}
