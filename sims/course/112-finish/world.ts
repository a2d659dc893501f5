import {
    EventReader, GetWorld, Mut, Name, Query, Res, ResMut, Schedule, Time,
    Transform, addSystemToSchedule, defineComponent, defineEvent,
    defineResource, defineSystem, type Entity,
} from 'esengine';
import { BLUE, GRASS, PINK, WHITE, YELLOW, between, sign, stage, thing } from './scenery';

/** speed is in units a second. */
export const Racer = defineComponent('Racer', { speed: 60 });
export const Finished = defineEvent<{ who: Entity }>('Finished');

const Podium = defineResource({ names: [] as string[] }, 'Podium');

stage(GRASS, [['▚\n▞\n▚\n▞', WHITE, 190, -5]], (commands) => {
    for (const [i, name] of ['Flash', 'Turbo', 'Dash'].entries())
        thing(commands, name, `${name} _@y`, [YELLOW, PINK, BLUE][i], -200, 24 - 28 * i).insert(Racer, { speed: between(60, 100) });
});

addSystemToSchedule(Schedule.First, defineSystem([Res(Time), Query(Mut(Transform), Racer)], (time, racers) => {
    for (const [, { position }, racer] of racers) position.x = Math.min(225, position.x + racer.speed * time.delta);
}, { name: 'crawl' }));

let results = '';

addSystemToSchedule(Schedule.Last, defineSystem([EventReader(Finished), ResMut(Podium), GetWorld()], (finishes, podium, world) => {
    const { names } = podium.get();
    for (const { who } of finishes) if (names.length < 7) names.push(world.get(who, Name).value);
    results = names.map((name, i) => `${i + 1}. ${name}`).join('  ');
}, { name: 'announce' }));

sign(() => results || 'and they are off');
