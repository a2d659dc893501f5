import {
    Commands, GetWorld, Mut, Query, Res, Schedule, Sprite, Time,
    addSystemToSchedule, defineSystem, defineTag,
} from 'esengine';
import { BROWN, GRASS, GREEN, WHITE, stage, thing } from './scenery';

export const Sheep = defineTag('Sheep');
export const Asleep = defineTag('Asleep');

const AWAKE = '(@@@)°\n ╹ ╹  ', DOZING = '    zZ\n(@@@).';

stage(GRASS, [['.-~~-.', WHITE, -110, 48]], (commands) => {
    thing(commands, 'Ada', AWAKE, WHITE, -160, -25).insert(Sheep);
    thing(commands, 'Bo', DOZING, WHITE, -50, -25).insert(Sheep).insert(Asleep);
    thing(commands, 'Cy', AWAKE, WHITE, 40, -25).insert(Sheep);
    thing(commands, 'Dog', '°>__/\n ╹ ╹ ', BROWN, 130, -25);
    thing(commands, 'Tree', '▟██▙\n▜██▛\n ▐▌ ', GREEN, 200, -10);
});

// Every two seconds one of the sheep dozes off, or wakes up.
addSystemToSchedule(Schedule.Last, defineSystem([Res(Time), GetWorld(), Commands(), Query(Mut(Sprite), Sheep)], (time, world, commands, flock) => {
    flock.toArray().forEach(([sheep, sprite], i) => {
        const asleep = world.has(sheep, Asleep);
        sprite.glyph = asleep ? DOZING : AWAKE;
        if (time.frameCount % 360 !== 120 * i + 119) return;
        if (asleep) commands.entity(sheep).remove(Asleep);
        else commands.entity(sheep).insert(Asleep);
    });
}, { name: 'doze' }));
