import { Mut, Query, Res, Time, Transform, addSystem, defineComponent, defineSystem, defineTag } from 'esengine';
import { BLUE, BROWN, GREY, ORANGE, RED, WHITE, YELLOW, stage, thing } from './scenery';

const Cat = defineComponent('Cat', { speed: 30 });
const Bowl = defineTag('Bowl');

stage(BROWN, [['┌─┬─┐\n└─┴─┘', BLUE, 0, 40]], (commands) => {
    thing(commands, 'Milk', '\\__/', WHITE, -200, -38).insert(Bowl);
    thing(commands, 'Fish', '\\><>/', BLUE, 0, -38).insert(Bowl);
    thing(commands, 'Liver', '\\oo/', RED, 200, -38).insert(Bowl);
    thing(commands, 'Mia', '=^.^=', ORANGE, -130, -22).insert(Cat);
    thing(commands, 'Tom', '=^.^=', GREY, -40, -22).insert(Cat, { speed: 20 });
    thing(commands, 'Zed', '=^.^=', YELLOW, 130, -22).insert(Cat, { speed: 40 });
});

addSystem(defineSystem([Res(Time), Query(Mut(Transform), Cat), Query(Transform).with(Bowl)], (time, cats, bowls) => {
    for (const [, { position }, { speed }] of cats) {
        const places = bowls.toArray().map(([, bowl]) => bowl.position.x);
        const [goal] = places.sort((a, b) => Math.abs(a - position.x) - Math.abs(b - position.x));
        const stride = speed * time.delta;
        position.x += Math.max(-stride, Math.min(goal - position.x, stride));
    }
}, { name: 'prowl' }));
