import {
    Mut, Query, Res, Schedule, Time, Transform, addSystem,
    addSystemToSchedule, defineSystem, defineTag,
} from 'esengine';
import { BLUE, EDGE, GREY, PINK, RED, STONE, between, stage, thing, wrap } from './scenery';

export const Walks = defineTag('Walks');
export const Shelters = defineTag('Shelters');

const Rain = defineTag('Rain');

stage(STONE, [['(__.--.__)', GREY, -110, 55], ['(_.---._)', GREY, 110, 55]], (commands) => {
    thing(commands, 'Mary', ' o \n/█\\', PINK, -180, -28).insert(Walks);
    thing(commands, 'Umbrella', '▄███▄', RED, -180, 12).insert(Shelters);
    for (let i = 0; i < 16; i++) thing(commands, 'Drop', "'", BLUE, between(-EDGE, EDGE), between(-40, 50)).insert(Rain);
});

addSystemToSchedule(Schedule.Last, defineSystem([Res(Time), Query(Mut(Transform), Rain)], (time, drops) => {
    for (const [, { position }] of drops) position.y = position.y < -40 ? 50 : position.y - 120 * time.delta;
}, { name: 'rain' }));

/** Adds the system gust, which blows the walkers along now and then. */
export function addWeather(): void {
    addSystem(defineSystem([Res(Time), Query(Mut(Transform), Walks)], (time, walkers) => {
        if (time.frameCount % 60 < 15) return;
        for (const [, { position }] of walkers) position.x = wrap(position.x + 150 * time.delta);
    }, { name: 'gust' }));
}
