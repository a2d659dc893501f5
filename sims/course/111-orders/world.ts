import {
    Commands, EventWriter, Mut, Query, Res, ResMut, Schedule, Sprite, Time,
    Transform, addSystemToSchedule, defineComponent, defineEvent,
    defineResource, defineSystem, defineTag,
} from 'esengine';
import { BROWN, GREEN, GREY, PINK, WHITE, sign, stage, thing } from './scenery';

export const Ordered = defineEvent<{ cups: number }>('Ordered');
/** waiting counts the cups that are still to be poured. */
export const Kitchen = defineResource({ waiting: 0 }, 'Kitchen');

const Cup = defineTag('Cup');
const Waiter = defineComponent('Waiter', { every: 100 });

stage(BROWN, [['┌──┐\n│▒▒╞\n└──┘', GREY, -200, -15]], (commands) => {
    thing(commands, 'Anna', ' ', PINK, 120, -15).insert(Waiter, { every: 80 });
    thing(commands, 'Ben', ' ', GREEN, 200, -15).insert(Waiter, { every: 160 });
});

addSystemToSchedule(Schedule.First, defineSystem([Res(Time), EventWriter(Ordered), Query(Mut(Sprite), Waiter)], (time, orders, waiters) => {
    for (const [, sprite, { every }] of waiters) {
        const cups = Math.floor(time.frameCount / every) % 3 + 1, since = time.frameCount % every;
        if (since === 0) orders.send({ cups });
        sprite.glyph = `${time.frameCount >= every && since < 40 ? cups + '!' : ' '}\n o \n/█\\`;
    }
}, { name: 'wait' }));

let waiting = 0;

addSystemToSchedule(Schedule.Last, defineSystem([Res(Time), Commands(), ResMut(Kitchen), Query(Mut(Transform), Cup)], (time, commands, kitchen, cups) => {
    if (time.frameCount % 20 === 0 && kitchen.get().waiting > 0) {
        kitchen.get().waiting--;
        thing(commands, 'Cup', 'c[_]', WHITE, -160, -36).insert(Cup);
    }
    waiting = kitchen.get().waiting;
    for (const [cup, { position }] of cups) {
        position.x += 140 * time.delta;
        if (position.x > 95) commands.despawn(cup);
    }
}, { name: 'pour' }));

sign(() => `waiting: ${waiting}`);
