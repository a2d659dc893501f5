import {
    Commands, Mut, Query, ResMut,
    addStartupSystem, addSystem, defineComponent, defineResource, defineSystem,
} from 'esengine';

// The cats have no Name, Transform or Sprite, so that each is exactly one cache line: 8 bytes and 56 bytes.
const Hunger = defineComponent('Hunger', { level: 0 });
const Meals = defineComponent('Meals', {
    monday: 2, tuesday: 2, wednesday: 2, thursday: 2, friday: 2, saturday: 2, sunday: 3,
});

const Shopping = defineResource({ fish: 0 }, 'Shopping');

const setup = defineSystem([Commands()], (commands) => {
    for (let i = 0; i < 16; i++) commands.spawn().insert(Hunger).insert(Meals);
}, { name: 'setup' });

const getHungry = defineSystem([Query(Mut(Hunger))], (cats) => {
    for (const [, hunger] of cats) hunger.level += 1;
}, { name: 'getHungry' });

const shop = defineSystem([ResMut(Shopping), Query(Meals)], (list, cats) => {
    for (const [, meals] of cats) list.get().fish += meals.sunday;
}, { name: 'shop' });

addStartupSystem(setup);
addSystem(getHungry);
addSystem(shop);
