import { Mut, Query, Res, Schedule, Time, Transform, addSystemToSchedule, defineComponent, defineSystem } from 'esengine';
import { BLUE, GREY, RED, YELLOW, stage, thing } from './scenery';

const Slide = defineComponent('Slide', { speed: 0 });
const Broom = defineComponent('Broom', { ahead: 40 });

stage(BLUE, [['(( o ))', RED, 150, -38]], (commands) => {
    thing(commands, 'Stone', ' ┌─\n(██)', GREY, -200, -28).insert(Slide, { speed: 210 });
    thing(commands, 'Sweeper', ' o\n/|\\\n┴/ \\', YELLOW, -160, -20).insert(Broom);
});

addSystemToSchedule(Schedule.FixedUpdate, defineSystem([Res(Time), Query(Mut(Transform), Slide)], (time, stones) => {
    for (const [, { position }, { speed }] of stones) position.x += speed * time.delta;
}, { name: 'glide' }));

addSystemToSchedule(Schedule.FixedUpdate, defineSystem([Query(Mut(Slide))], (stones) => {
    for (const [, slide] of stones) slide.speed *= 0.99;
}, { name: 'rub', runAfter: ['glide'] }));

addSystemToSchedule(Schedule.FixedUpdate, defineSystem([Query(Mut(Transform), Broom), Query(Transform).with(Slide)], (sweepers, stones) => {
    for (const [, { position }, { ahead }] of sweepers) {
        for (const [, stone] of stones) position.x = stone.position.x + ahead;
    }
}, { name: 'sweep', runAfter: ['rub'] }));
