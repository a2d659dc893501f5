import {
    Mut, Query, Schedule, Transform, addSystemToSchedule, defineComponent,
    defineSystem,
} from 'esengine';
import { BLUE, GRASS, GREY, PINK, RED, WHITE, YELLOW, stage, thing } from './scenery';

/** lift is how far a balloon rises in each frame. */
export const Helium = defineComponent('Helium', { lift: 0.5 });

stage(GRASS, [['.-~~-.', WHITE, 90, 45], ['.~-.', WHITE, -90, 25], ['\\│/\n─O─', YELLOW, 210, 40]], (commands) => {
    thing(commands, 'Red', '(_)\n ╵ ', RED, -170, -30).insert(Helium);
    thing(commands, 'Blue', '(_)\n ╵ ', BLUE, -40, -30).insert(Helium, { lift: 0.3 });
    thing(commands, 'Pink', '(_)\n ╵ ', PINK, 140, -30).insert(Helium, { lift: 0.8 });
    thing(commands, 'Brick', '[__]', GREY, 50, -38);
});

addSystemToSchedule(Schedule.Last, defineSystem([Query(Mut(Transform), Helium)], (balloons) => {
    for (const [, { position }] of balloons) if (position.y > 90) position.y = -30;
}, { name: 'fetchBack' }));
