import {
    Commands, Mut, Query, Res, Schedule, Time, Transform,
    addStartupSystem, addSystem, addSystemToSchedule, defineSystem, defineTag,
} from 'esengine';
import { ORANGE, SEA, WHITE, YELLOW, actor, stage, wrap } from './scenery';

const Sails = defineTag('Sails');
const HasFish = defineTag('HasFish');
const Hungry = defineTag('Hungry');

const gulls = Query(Mut(Transform), Hungry), cooks = Query(Transform, HasFish);

const setup = defineSystem([Commands()], (commands) => {
    const ship = actor(commands, 'Ship', '\\▄▄▄▄▄▄▄/', ORANGE, -100, -40).insert(Sails).id();
    actor(commands, 'Cook', '\\o/', YELLOW, 10, 28).insert(HasFish).setParent(ship);
    actor(commands, 'Gull', '~v~', WHITE, -90, 30).insert(Hungry);
    stage(commands, SEA, ['.-~~-.', WHITE, 100, 50]);
}, { name: 'setup' });

const sail = defineSystem([Res(Time), Query(Mut(Transform), Sails)], (time, ships) => {
    for (const [, { position }] of ships) position.x = wrap(position.x + 200 * time.delta);
}, { name: 'sail' });

const follow = defineSystem([gulls, cooks], (gulls, cooks) => {
    for (const [, { position }] of gulls)
        for (const [, cook] of cooks) position.x = cook.worldPosition.x;
}, { name: 'follow' });

addStartupSystem(setup);
addSystem(sail);
addSystemToSchedule(Schedule.PostUpdate, follow);
