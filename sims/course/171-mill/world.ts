import {
    Mut, Name, Optional, Query, Res, ResMut, Schedule, Sprite, Time,
    addSystemToSchedule, defineComponent, defineResource, defineSystem,
} from 'esengine';
import { BROWN, GRASS, WHITE, YELLOW, sign, stage, thing } from './scenery';

export const Sails = defineComponent('Sails', { angle: 0 });
export const Wind = defineResource({ speed: 40 }, 'Wind');
export const Flour = defineResource({ sacks: 0 }, 'Flour');

stage(GRASS, [['▟█▙', BROWN, -60, -38], ['.-~~-.', WHITE, 170, 25]], (commands) => {
    thing(commands, 'Mill', ' ', WHITE, -60, 2).insert(Sails);
    thing(commands, 'Sacks', ' ', YELLOW, 80, -38);
});

let news = '';

// The wind drops, or gets up again, every two seconds.
addSystemToSchedule(Schedule.Last, defineSystem(
    [Res(Time), ResMut(Wind), Res(Flour), Query(Mut(Sprite), Name, Optional(Sails))],
    (time, wind, flour, things) => {
        if (time.frameCount % 120 === 0) wind.get().speed = wind.get().speed > 20 ? 5 : 40;
        news = `wind ${wind.get().speed}   sacks ${flour.sacks}`;
        for (const [, sprite, name, sails] of things) {
            if (sails) sprite.glyph = Math.floor(sails.angle / 6) % 2 ? '\\ /\n o \n/ \\' : ' │ \n─o─\n │ ';
            if (name.value === 'Sacks') sprite.glyph = 'Ö'.repeat(flour.sacks % 20) || ' ';
        }
    },
    { name: 'weather' },
));

sign(() => news);
