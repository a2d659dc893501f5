import {
    Commands, Mut, Query, Res, Schedule, Time, Transform,
    addSystemToSchedule, defineSystem, defineTag,
} from 'esengine';
import { BLUE, BROWN, GREEN, ORANGE, PINK, SAND, WHITE, between, stage, thing } from './scenery';

export const Bubble = defineTag('Bubble');

stage(SAND, [['~'.repeat(160), BLUE, 0, 46], [')\n(\n)', GREEN, -210, -20], ['><>', PINK, 190, 0]], (commands) => {
    thing(commands, 'Boat', '\\▄▄▄/', BROWN, 120, 56);
    thing(commands, 'Diver', '=─[]=(Ö)', ORANGE, -90, -30);
});

addSystemToSchedule(Schedule.First, defineSystem([Res(Time), Commands(), Query(Mut(Transform), Bubble)], (time, commands, bubbles) => {
    for (const [, { position }] of bubbles) {
        position.y = Math.min(58, position.y + 40 * time.delta);
        position.x += between(-40, 110) * time.delta;
    }
    if (time.frameCount % 12 === 0 && bubbles.count() < 80) thing(commands, 'Bubble', Math.random() < 0.5 ? 'o' : '°', WHITE, -60, -20).insert(Bubble);
}, { name: 'breathe' }));
