// frames: 1 dt: 7
// A missing optional component is null, however the loop takes its rows apart.
import { Commands, Mut, Optional, Query, Sprite, Transform, addStartupSystem, addSystem, defineComponent, defineSystem } from 'esengine';

const Fuel = defineComponent('Fuel', { litres: 3 });
addStartupSystem(defineSystem([Commands()], (commands) => {
    commands.spawn().insert(Transform).insert(Fuel).insert(Sprite, { layer: 2 });
    commands.spawn().insert(Transform, { position: { x: 1 } });
}));
addSystem(defineSystem([Query(Transform, Optional(Fuel), Optional(Mut(Sprite)))], (things) => {
    const lines: string[] = [];
    for (const [, { position }, fuel, sprite] of things) lines[position.x] = `${fuel === null} ${sprite?.layer}`;
    for (const row of things) lines[row[1].position.x] += ` ${row[2] === null} ${row[3] === null}`;
    console.log(lines.join('\n'));
}));
