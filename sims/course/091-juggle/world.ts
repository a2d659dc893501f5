import { defineComponent, type Color } from 'esengine';
import { BLUE, GREY, RED, SAND, WHITE, YELLOW, stage, thing } from './scenery';

/** rise is its speed upwards, in units a second. */
export const Ball = defineComponent('Ball', { rise: 0 });

export const HANDS = -30;

stage(SAND, [['- - - - - - - - - - - - - - - - - - - -', GREY, 0, 40], ...[-80, 0, 80].map((x): [string, Color, number, number] => ['\\o/', WHITE, x, -40])], (commands) => {
    thing(commands, 'Red', '●', RED, -80, HANDS).insert(Ball, { rise: 216 });
    thing(commands, 'Yellow', '●', YELLOW, 0, 35).insert(Ball);
    thing(commands, 'Blue', '●', BLUE, 80, 0).insert(Ball, { rise: -150 });
});
