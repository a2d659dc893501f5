import {
    Commands, Mut, Optional, Query, Schedule, Sprite, Transform,
    addSystemToSchedule, defineComponent, defineSystem, defineTag,
} from 'esengine';
import { BLUE, GRASS, ORANGE, PINK, RED, WHITE, YELLOW, between, stage, thing } from './scenery';

export const Diver = defineTag('Diver');
/** speed is in units a second. */
export const Parachute = defineComponent('Parachute', { speed: 15 });

stage(GRASS, [['╘══╪═>', WHITE, 190, 55], ['.-~~-.', WHITE, -200, 30]], (commands) => {
    for (const [i, tint] of [RED, YELLOW, BLUE, PINK, ORANGE].entries()) thing(commands, 'Diver', '\\o/', tint, 70 * i - 150, 70 - 9 * i).insert(Diver);
});

// Each opens a parachute on the way down, and goes up again after landing.
addSystemToSchedule(Schedule.Last, defineSystem([Commands(), Query(Mut(Transform), Mut(Sprite), Optional(Parachute)).with(Diver)], (commands, divers) => {
    for (const [diver, { position }, sprite, parachute] of divers) {
        sprite.glyph = parachute ? '▄█▄\n\\o/' : '\\o/';
        if (!parachute && position.y < 15) commands.entity(diver).insert(Parachute, { speed: between(10, 25) });
        if (position.y > -35) continue;
        position.y = 80;
        commands.entity(diver).remove(Parachute);
    }
}, { name: 'ripcord' }));
