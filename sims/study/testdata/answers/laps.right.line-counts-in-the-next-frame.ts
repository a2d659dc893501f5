import { GetWorld, Mut, Name, Query, Res, Text, Time, Transform, addSystem, defineComponent, defineSystem } from 'esengine';
import { GRASS, GREEN, ORANGE, WHITE, stage, thing, wrap } from './scenery';

const Runner = defineComponent('Runner', { speed: 0, laps: 0 });
const Tally = defineComponent('Tally', { of: 0 });

const FINISH = 200;

stage(GRASS, [['▚\n▚\n▚\n▚\n▚', WHITE, FINISH, -5]], (commands) => {
    [{ name: 'Hare', glyph: '_(\\°', speed: 305 }, { name: 'Fox', glyph: '~==^', speed: 170 }, { name: 'Snail', glyph: '_@/', speed: 45 }]
        .forEach(({ name, glyph, speed }, lane) => {
            const of = thing(commands, name, glyph, [WHITE, ORANGE, GREEN][lane], 60, 20 - 27 * lane).insert(Runner, { speed }).id();
            commands.spawn('Tally').insert(Tally, { of }).insert(Transform, { position: { x: 140 * lane - 140, y: 50 } }).insert(Text);
        });
});

addSystem(defineSystem([Res(Time), Query(Mut(Transform), Mut(Runner))], (time, runners) => {
    for (const [, { position }, runner] of runners) {
        const from = position.x, to = from + runner.speed * time.delta;
        if (from <= FINISH && FINISH < to) runner.laps++;
        position.x = wrap(to);
    }
}, { name: 'race' }));

addSystem(defineSystem([Query(Tally, Mut(Text)), GetWorld()], (tallies, world) => {
    for (const [, { of }, text] of tallies) text.content = `${world.get(of, Name).value}: ${world.get(of, Runner).laps} laps`;
}, { name: 'showLaps', runAfter: ['race'] }));
