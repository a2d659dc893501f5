import {
    Commands, GetWorld, Input, Mut, Query, Res, ResMut, Schedule, Time, Transform,
    addStartupSystem, addSystem, addSystemToSchedule, defineResource, defineSystem, defineTag,
} from 'esengine';
import { GREEN, ORANGE, PINK, SEA, WHITE, actor, sign, stage, wrap, write } from './scenery';

const Sail = defineTag('Sail');

const Wind = defineResource({ speed: 0 }, 'Wind');
const Horn = defineResource({ down: 0, pressed: 0 }, 'Horn');

const setup = defineSystem([Commands()], (commands) => {
    const boat = ' │\\ \n\\▄▄/';
    actor(commands, 'Gull', boat, ORANGE, -130, -30).insert(Sail);
    actor(commands, 'Tern', boat, PINK, -50, -30).insert(Sail);
    actor(commands, 'Puffin', boat, GREEN, 30, -30).insert(Sail);
    sign(commands, 'Board', 'wind 0   down 0   pressed 0');
    stage(commands, SEA, ['v', WHITE, 110, 25], ['v', WHITE, 135, 10], ['.-~~-.', WHITE, -110, 20]);
}, { name: 'setup' });

const sail = defineSystem(
    [Res(Time), Res(Wind), Query(Mut(Transform), Sail)],
    (time, wind, boats) => {
        for (const [, { position }] of boats)
            position.x = wrap(position.x + wind.speed * time.delta);
    }, { name: 'sail' });

const toot = defineSystem([Res(Input), ResMut(Horn)], (input, horn) => {
    if (input.isKeyDown('Space')) horn.get().down++;
    if (input.isKeyPressed('Space')) horn.get().pressed++;
}, { name: 'toot' });

const display = defineSystem([GetWorld(), Res(Wind), Res(Horn)], (world, wind, horn) => {
    write(world, 'Board', `wind ${wind.speed}   down ${horn.down}   pressed ${horn.pressed}`);
}, { name: 'display' });

addStartupSystem(setup);
addSystem(sail);
addSystem(toot);
addSystemToSchedule(Schedule.Last, display);
