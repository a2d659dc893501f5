import {
    Mut, Query, Res, Sprite, Time, Transform, addSystem, defineSystem,
    defineTag, type CommandsInstance, type ComponentDef,
} from 'esengine';
import { GRASS, GREEN, GREY, WHITE, YELLOW, stage, thing, wrap } from './scenery';

const Flies = defineTag('Flies');

stage(GRASS, [['(', YELLOW, 200, 45], ['\\|/', GREEN, -190, -38], ['\\|/', GREEN, 60, -38], ['\\|', GREEN, 170, -38], ['·', WHITE, -150, 50], ['·', WHITE, 90, 52]]);

/** Spawns a dark firefly. Insert more into what it returns. */
export function firefly(commands: CommandsInstance, name: string, x: number) {
    return thing(commands, name, 'ö', GREY, x, 0).insert(Flies);
}

addSystem(defineSystem([Res(Time), Query(Mut(Transform), Flies)], (time, flies) => {
    for (const [, { position }] of flies) {
        position.x = wrap(position.x + 25 * time.delta);
        position.y = 25 * Math.sin(position.x / 30);
    }
}, { name: 'drift' }));

/** Adds a system that makes everything with the component flash, rate times a second. */
export function blink(glow: ComponentDef<{ rate: number }>): void {
    addSystem(defineSystem([Res(Time), Query(Mut(Sprite), glow)], (time, flies) => {
        for (const [, sprite, { rate }] of flies) {
            const lit = (time.elapsed * rate) % 1 < 0.5;
            sprite.glyph = lit ? '✺' : 'ö';
            sprite.color = { ...(lit ? YELLOW : GREY) };
        }
    }, { name: 'blink' }));
}
