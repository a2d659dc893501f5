import {
    Commands, GetWorld, Mut, Query, Res, ResMut, Schedule, Sprite,
    addStartupSystem, addSystem, addSystemToSchedule, defineComponent, defineResource, defineSystem,
} from 'esengine';
import { GREEN, ORANGE, PINK, SEA, YELLOW, actor, sign, stage, write } from './scenery';

const Duck = defineComponent('Duck', { wants: 3, ate: 0 });

const Bread = defineResource({ crumbs: 8 }, 'Bread');

const picture = (ate: number) => `${'*'.repeat(ate)}\n__(o>\n\\__) `;

const setup = defineSystem([Commands()], (commands) => {
    const colors = [YELLOW, ORANGE, GREEN, PINK];
    ['Jack', 'Kack', 'Lack', 'Mack'].forEach((name, i) => actor(commands, name, picture(0), colors[i], 90 * i - 135, -20).insert(Duck));
    sign(commands, 'Board', '');
    stage(commands, SEA);
}, { name: 'setup' });

const flock = Query(Mut(Duck), Mut(Sprite));

const feed = defineSystem([ResMut(Bread), flock], (bread, ducks) => {
    for (const [, duck, sprite] of ducks) {
        const bite = Math.min(duck.wants - duck.ate, bread.get().crumbs);
        bread.get().crumbs -= bite;
        duck.ate += bite;
        sprite.glyph = picture(duck.ate);
    }
}, { name: 'feed' });

addStartupSystem(setup);
addSystem(feed);
addSystemToSchedule(Schedule.Last, defineSystem([GetWorld(), Res(Bread)], (world, bread) => {
    write(world, 'Board', `crumbs left: ${bread.crumbs}`);
}, { name: 'display' }));
