import {
    Mut, Query, Res, Schedule, Sprite, Time, Transform,
    addSystemToSchedule, defineComponent, defineState, defineSystem,
    defineTag, type CommandsInstance,
} from 'esengine';
import { BROWN, PINK, RED, between, sign, stage, thing } from './scenery';

export const Show = defineState('Show', ['interval', 'act']);

const Dancer = defineTag('Dancer');
const Curtain = defineComponent('Curtain', { side: 1 });

/** Spawns a dancer. Call more on what it returns. */
export function dancer(commands: CommandsInstance) {
    return thing(commands, 'Dancer', '\\o/\n/ \\', PINK, between(-90, 90), -28).insert(Dancer);
}

stage(BROWN, [], (commands) => {
    for (const side of [-1, 1]) {
        commands.spawn('Curtain').insert(Curtain, { side })
            .insert(Transform, { position: { x: 120 * side } })
            .insert(Sprite, { size: { x: 236, y: 84 }, color: RED, layer: 2 });
    }
});

addSystemToSchedule(Schedule.Last, defineSystem(
    [Res(Time), Res(Show), Query(Mut(Transform), Curtain), Query(Mut(Sprite), Dancer)],
    (time, show, curtains, dancers) => {
        const open = show.current === 'act' ? 310 : 120;
        for (const [, { position }, { side }] of curtains) position.x += (open * side - position.x) * Math.min(1, 5 * time.delta);
        for (const [, sprite] of dancers) sprite.glyph = ['\\o/\n/ \\', '_o/\n/ >', '\\o_\n< \\'][Math.floor(5 * time.elapsed) % 3];
    },
    { name: 'perform' },
));

sign(() => 'Space raises and drops the curtain');
