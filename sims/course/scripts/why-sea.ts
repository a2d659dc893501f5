// The sea of the lesson "why", and what its animals can do. Both of its sims use it.

import { Sprite, Transform, type Color, type CommandsInstance } from 'esengine';
import { BLUE, GREEN, ORANGE, PINK, SEA, WHITE, YELLOW, actor, stage, wrap } from './scenery';

const SURFACE = -30;

export type Position = { x: number; y: number };

export function swim(position: Position, delta: number): void {
    position.x = wrap(position.x + 70 * delta);
}

export function fly(position: Position, seconds: number): void {
    position.y = SURFACE + 55 * Math.abs(Math.sin(1.5 * seconds));
}

export function sink(position: Position, delta: number): void {
    if (position.y > SURFACE) position.y = Math.max(SURFACE, position.y - 90 * delta);
}

export function glow(seconds: number): Color {
    return Math.floor(4 * seconds) % 2 === 0 ? YELLOW : PINK;
}

/** Spawns the sea and its four animals. Zip is the flying fish. */
export function sea(commands: CommandsInstance) {
    const animals = {
        fish: actor(commands, 'Fish', '><(((°>', ORANGE, -60, -52),
        bird: actor(commands, 'Bird', '\\(°v°)/', WHITE, -140, SURFACE),
        jellyfish: actor(commands, 'Jellyfish', '~~(°°)', PINK, 140, -41),
        zip: actor(commands, 'Zip', '>=Zip=°>', GREEN, 0, SURFACE),
    };
    commands.spawn('Water')
        .insert(Transform, { position: { y: -220 } })
        .insert(Sprite, { size: { x: 4000, y: 400 }, color: SEA, layer: -1 });
    stage(commands, null, ['.-~~-.', WHITE, 130, 30], ['.~-.', BLUE, -80, 20]);
    return animals;
}
