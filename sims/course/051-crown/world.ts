import {
    Changed, Mut, Name, Query, Res, Schedule, Sprite, Time, Transform,
    addSystemToSchedule, defineComponent, defineSystem,
} from 'esengine';
import { GRASS, ORANGE, PINK, YELLOW, stage, thing, wrap } from './scenery';

/** A snail wears a crown while leads is true. */
export const Snail = defineComponent('Snail', { leads: false });

const Crawls = defineComponent('Crawls', { speed: 0 });

const picture = (name: string, leads: boolean) => `${leads ? '  \\^/' : '     '}\n_@_/"\n${name.padEnd(5)}`;

stage(GRASS, [], (commands) => {
    thing(commands, 'Ada', picture('Ada', false), YELLOW, -200, -10).insert(Snail).insert(Crawls, { speed: 45 });
    thing(commands, 'Bo', picture('Bo', false), PINK, -70, -10).insert(Snail).insert(Crawls, { speed: 25 });
    thing(commands, 'Cy', picture('Cy', false), ORANGE, 20, -10).insert(Snail).insert(Crawls, { speed: 10 });
});

addSystemToSchedule(Schedule.First, defineSystem([Res(Time), Query(Mut(Transform), Crawls)], (time, snails) => {
    for (const [, { position }, { speed }] of snails) position.x = wrap(position.x + speed * time.delta);
}, { name: 'crawl' }));

addSystemToSchedule(Schedule.Last, defineSystem([Query(Mut(Sprite), Changed(Snail), Name)], (snails) => {
    for (const [, sprite, { leads }, name] of snails) sprite.glyph = picture(name.value, leads);
}, { name: 'display' }));
