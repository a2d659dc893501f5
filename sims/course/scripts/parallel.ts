import {
    Commands, Mut, Query, ResMut,
    addStartupSystem, addSystem, defineComponent, defineResource, defineSystem,
} from 'esengine';

const Hunger = defineComponent('Hunger', { level: 0 });
const Fur = defineComponent('Fur', { length: 0 });

const Shopping = defineResource({ fish: 0 }, 'Shopping');
const Noise = defineResource({ level: 0 }, 'Noise');

const setup = defineSystem([Commands()], (commands) => {
    for (let i = 0; i < 50; i++) commands.spawn('Cat').insert(Hunger).insert(Fur);
}, { name: 'setup' });

const shop = defineSystem([ResMut(Shopping), Query(Hunger)], (list, cats) => {
    let fish = 0;
    for (const [, hunger] of cats) fish += hunger.level;
    list.set({ fish });
}, { name: 'shop' });

const getHungry = defineSystem([Query(Mut(Hunger))], (cats) => {
    for (const [, hunger] of cats) hunger.level += 1;
}, { name: 'getHungry' });

const cry = defineSystem([ResMut(Noise), Query(Hunger)], (noise, cats) => {
    let level = 0;
    for (const [, hunger] of cats) level += hunger.level;
    noise.set({ level });
}, { name: 'cry' });

const growFur = defineSystem([Query(Mut(Fur))], (cats) => {
    for (const [, fur] of cats) fur.length += 1;
}, { name: 'growFur' });

addStartupSystem(setup);
addSystem(shop);
addSystem(getHungry);
addSystem(cry);
addSystem(growFur);
