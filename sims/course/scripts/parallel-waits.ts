import {
    Commands, GetWorld, Mut, Query, ResMut,
    addStartupSystem, addSystem, defineComponent, defineResource, defineSystem,
} from 'esengine';

const Hunger = defineComponent('Hunger', { level: 1 });
const Fur = defineComponent('Fur', { length: 0 });

const Shopping = defineResource({ fish: 0 }, 'Shopping');
const Noise = defineResource({ level: 0 }, 'Noise');
const Door = defineResource({ cats: 0 }, 'Door');

const setup = defineSystem([Commands()], (commands) => {
    for (const name of ['Tom', 'Mia']) commands.spawn(name).insert(Hunger).insert(Fur);
}, { name: 'setup' });

// All four could share one stage. Each of the last three declares more than it needs.

const shop = defineSystem([ResMut(Shopping), Query(Hunger)], (list, cats) => {
    for (const [, hunger] of cats) list.get().fish += hunger.level;
}, { name: 'shop' });

const cry = defineSystem([ResMut(Noise), Query(Mut(Hunger))], (noise, cats) => {
    for (const [, hunger] of cats) noise.get().level += hunger.level;
}, { name: 'cry' });

const growFur = defineSystem([Query(Mut(Fur))], (cats) => {
    for (const [, fur] of cats) fur.length += 1;
}, { name: 'growFur', runAfter: ['cry'] });

const countCats = defineSystem([GetWorld(), ResMut(Door)], (world, door) => {
    door.set({ cats: world.getEntitiesWithComponents([Hunger]).length });
}, { name: 'countCats' });

addStartupSystem(setup);
addSystem(shop);
addSystem(cry);
addSystem(growFur);
addSystem(countCats);
