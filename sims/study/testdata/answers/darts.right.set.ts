import {
    Commands, Mut, Query, Res, ResMut, Text, Time, Transform, addSystem, defineComponent, defineResource,
    defineSystem, defineTag,
} from 'esengine';
import { EDGE, PINK, RED, SAND, WHITE, YELLOW, stage, thing } from './scenery';

const Balloon = defineTag('Balloon');
const Dart = defineComponent('Dart', { speed: 150 });
const Score = defineResource({ popped: 0 }, 'Score');

stage(SAND, [[' o\n/|>', WHITE, -220, -25], [' o\n<|\\', WHITE, 220, -25]], (commands) => {
    for (let i = 0; i < 7; i++) thing(commands, 'Balloon', '( )', [RED, YELLOW, PINK][i % 3], 50 * i - 150, 0).insert(Balloon);
    commands.spawn('Board').insert(Transform, { position: { y: 45 } }).insert(Text);
});

let nextThrow = 1;

addSystem(defineSystem([Res(Time), Query(Balloon), Commands()], (time, balloons, commands) => {
    if (time.elapsed < nextThrow || balloons.isEmpty()) return;
    nextThrow += 1.5;
    thing(commands, 'Dart', '->', WHITE, -200, 0).insert(Dart, { speed: 150 });
    thing(commands, 'Dart', '<-', WHITE, 200, 0).insert(Dart, { speed: -150 });
}, { name: 'throwDarts' }));

addSystem(defineSystem([Res(Time), Query(Mut(Transform), Dart), Commands()], (time, darts, commands) => {
    for (const [dart, { position }, { speed }] of darts) {
        position.x += speed * time.delta;
        if (Math.abs(position.x) > EDGE) commands.despawn(dart);
    }
}, { name: 'fly', runAfter: ['throwDarts'] }));

addSystem(defineSystem([Query(Transform).with(Dart), Query(Transform).with(Balloon), ResMut(Score), Commands()], (darts, balloons, score, commands) => {
    const popped = new Set<number>();
    for (const [dart, tip] of darts) {
        for (const [balloon, skin] of balloons) {
            if (Math.hypot(tip.position.x - skin.position.x, tip.position.y - skin.position.y) > 12) continue;
            commands.despawn(balloon).despawn(dart);
            popped.add(balloon);
        }
    }
    score.get().popped += popped.size;
}, { name: 'pop', runAfter: ['fly'] }));

addSystem(defineSystem([Res(Score), Query(Mut(Text))], (score, boards) => {
    for (const [, text] of boards) text.content = `${score.popped} of 7 popped`;
}, { name: 'showScore', runAfter: ['pop'] }));
