import {
    Mut, Query, Schedule, Transform, addSystemToSchedule, defineComponent,
    defineSystem,
} from 'esengine';
import { BROWN, EDGE, GREEN, WHITE, between, stage, thing } from './scenery';

/** speed is in units a second. */
export const Flake = defineComponent('Flake', { speed: 20 });

stage(WHITE, [[' /\\ \n/__\\\n|[]|', BROWN, -130, -15], ['  ▲  \n ▲▲▲ \n▲▲▲▲▲', GREEN, 150, -15], [' o \n(:)', WHITE, 20, -25]], (commands) => {
    for (let i = 0; i < 30; i++) {
        const speed = between(10, 40);
        thing(commands, 'Flake', speed > 25 ? '*' : '·', WHITE, between(-EDGE, EDGE), between(-30, 60)).insert(Flake, { speed });
    }
});

addSystemToSchedule(Schedule.Last, defineSystem([Query(Mut(Transform), Flake)], (flakes) => {
    for (const [, { position }] of flakes) if (position.y < -45) position.y = 60;
}, { name: 'recycle' }));
