import {
    Mut, Query, Res, Schedule, Sprite, Time, addSystem, addSystemToSchedule, defineComponent, defineSystem,
} from 'esengine';
import { BLUE, GREY, ORANGE, PINK, STONE, YELLOW, stage, thing } from './scenery';

const Purse = defineComponent('Purse', { coins: 0 });
const Job = defineComponent('Job', { wage: 1, hours: 0 });
const Rent = defineComponent('Rent', { coins: 1, due: 4 });
const Pile = defineComponent('Pile', { owner: 0 });

stage(STONE, [['╱╲\n▌▐', GREY, -215, -25], ['╱╲\n▌▐', GREY, 215, -25]], (commands) => {
    [{ name: 'Baker', wage: 2 }, { name: 'Smith', wage: 3 }, { name: 'Poet', wage: 1 }].forEach(({ name, wage }, i) => {
        const owner = thing(commands, name, ' o \n/|\\', [ORANGE, BLUE, PINK][i], 130 * i - 130, -25).insert(Purse).insert(Job, { wage }).insert(Rent).id();
        thing(commands, `${name}Pile`, ' ', YELLOW, 130 * i - 130, 10).insert(Pile, { owner });
    });
});

addSystem(defineSystem([Res(Time), Query(Mut(Job), Mut(Purse))], (time, workers) => {
    for (const [, job, purse] of workers) {
        job.hours += time.delta;
        for (; job.hours >= 1; job.hours--) purse.coins += job.wage;
    }
}, { name: 'pay' }));

addSystem(defineSystem([Res(Time), Query(Mut(Rent), Mut(Purse))], (time, tenants) => {
    for (const [, rent, purse] of tenants) {
        rent.due -= time.delta;
        if (rent.due > 0 || purse.coins < rent.coins) continue;
        purse.coins -= rent.coins;
        rent.due += 4;
    }
}, { name: 'collectRent', runAfter: ['pay'] }));

addSystemToSchedule(Schedule.PostUpdate, defineSystem([Query(Pile, Mut(Sprite)), Query(Mut(Purse))], (piles, purses) => {
    for (const [, { owner }, sprite] of piles) {
        const { coins } = purses.get(owner)![1];
        sprite.glyph = '▮'.repeat(Math.floor(coins / 5)) + '•'.repeat(coins % 5);
    }
}, { name: 'showPiles' }));
