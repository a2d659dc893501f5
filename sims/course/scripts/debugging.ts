import {
    Commands, Mut, Name, Query, Res, Schedule, Sprite, Time, Transform,
    addStartupSystem, addSystem, addSystemToSchedule, defineComponent, defineSystem, defineTag,
} from 'esengine';
import { GREY, ORANGE, PINK, SAND, WHITE, YELLOW, actor, stage, wrap } from './scenery';

const Stock = defineComponent('Stock', { count: 9 });
const Roams = defineComponent('Roams', { speed: 60 });
const Keeps = defineTag('Keeps');
const Fresh = defineTag('Fresh');

const shelf = (name: string, count: number) => `${name}\n[${'o'.repeat(Math.max(0, count)).padEnd(9)}]`;

const setup = defineSystem([Commands()], (commands) => {
    actor(commands, 'Rice', shelf('Rice', 9), WHITE, -130, 10).insert(Stock).insert(Keeps);
    actor(commands, 'Milk', shelf('Milk', 9), PINK, 0, 10).insert(Stock).insert(Fresh);
    actor(commands, 'Cookies', shelf('Cookies', 9), YELLOW, 130, 10).insert(Stock);
    actor(commands, 'Mouse', '~(_°>', GREY, 40, -40).insert(Roams, { speed: 90 });
    actor(commands, 'Cat', '=^.^=', ORANGE, -120, -40).insert(Roams);
    stage(commands, SAND);
}, { name: 'setup' });

const roam = defineSystem([Res(Time), Query(Mut(Transform), Roams)], (time, animals) => {
    for (const [, { position }, { speed }] of animals) position.x = wrap(position.x + speed * time.delta);
}, { name: 'roam' });

const nibble = defineSystem([Query(Mut(Stock))], (shelves) => {
    for (const [, stock] of shelves) if (stock.count > 9) stock.count--;
}, { name: 'nibble' });

// Whatever goes off is thrown out, a little at a time.
const tidy = defineSystem(
    [Res(Time), Query(Mut(Stock)).without(Keeps)], (time, shelves) => {
        if (time.frameCount % 47 !== 0) return;
        for (const [, stock] of shelves) if (stock.count > 0) stock.count--;
    }, { name: 'tidy' });

const deliver = defineSystem([Query(Mut(Stock), Fresh)], (shelves) => {
    for (const [, stock] of shelves) stock.count = 9;
}, { name: 'deliver', runAfter: ['tidy'] });

addStartupSystem(setup);
for (const system of [roam, nibble, tidy, deliver]) addSystem(system);
addSystemToSchedule(Schedule.Last, defineSystem([Query(Mut(Sprite), Stock, Name)], (shelves) => {
    for (const [, sprite, { count }, name] of shelves) sprite.glyph = shelf(name.value, count);
}, { name: 'display' }));
