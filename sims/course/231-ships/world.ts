import type { CommandsInstance, EntityCommands } from 'esengine';
import { EDGE, ORANGE, WHITE, between, stage, thing } from './scenery';
export { wrap } from './scenery';

const NAMES = ['Ada', 'Bo'], SHIPS = 24;

/** Lists the name and the numbers of each ship. */
export function fleet() {
    return Array.from({ length: SHIPS }, (_, i) => ({
        name: NAMES[i] ?? 'Boat',
        x: 30 + 17 * i - (i > 11 ? 2 * EDGE : 0), speed: i % 2 ? -10 - i : 20 + i,
        crew: 3 + i, gold: 100 + i, food: 40 + i, water: 50 + i, wood: 60 + i, rope: 70 + i,
    }));
}

/** Spawns a ship that can be seen. Insert more into what it returns. */
export function launch(commands: CommandsInstance, name: string): EntityCommands {
    return thing(commands, name, '\\_▲_/', name === 'Boat' ? WHITE : ORANGE, 0, between(-55, 55));
}

stage(null, []);
