import {
    Commands, Mut, Query, Res, ResMut, Time, Transform,
    addSystem, defineComponent, defineResource, defineSystem, defineTag,
} from 'esengine';
import { BLUE, EDGE, GRASS, ORANGE, PINK, RED, YELLOW, sign, stage, thing } from './scenery';

const START = 20, SPEED = 50, LENGTH = 70, TRACK = -25;

type Pair = [name: string, count: number];
type Order = { name: string; count: number };

/** The wagon just behind the engine has place 1. */
const Wagon = defineComponent('Wagon', { count: 0, place: 0 });
const Pulls = defineTag('Pulls');

const Farm = defineResource({ animals: [['Cow', 2], ['Pig', 0], ['Hen', 5], ['Cat', 1]] as Pair[] }, 'Farm');
const Train = defineResource({ x: START, loaded: false }, 'Train');

let load = (animals: Pair[]) => {};
let orders: Order[] = [];
let list = '';

/** Sets the function that loads the train. It is called each time that the train starts. */
export function onLoad(loadTrain: (animals: Pair[]) => void): void {
    load = loadTrain;
}

/** Adds a wagon at the end of the train, as in addWagon({ name: 'Cow', count: 2 }). */
export function addWagon(wagon: Order): void {
    if (typeof wagon?.name !== 'string' || typeof wagon.count !== 'number') {
        throw new Error(`addWagon needs one object, such as { name: 'Cow', count: 2 }. It got ${JSON.stringify(wagon)}`);
    }
    orders.push({ name: wagon.name, count: wagon.count });
}

stage(GRASS, [], (commands) => {
    thing(commands, 'Engine', '[_]__n_\n(O)-oo\\', RED, START, TRACK).insert(Pulls);
});

addSystem(defineSystem([Commands(), Res(Farm), ResMut(Train), Query(Wagon)], (commands, farm, train, wagons) => {
    if (train.get().loaded) return;
    train.get().loaded = true;
    for (const [wagon] of wagons) commands.despawn(wagon);
    orders = [];
    list = farm.animals.map(([name, count]) => `['${name}', ${count}]`).join(', ');
    load(farm.animals.map(([name, count]): Pair => [name, count]));
    orders.forEach(({ name, count }, i) => {
        const box = `[${count} ${name}]`, wheels = ` o${' '.repeat(box.length - 4)}o `;
        thing(commands, name, `${box}\n${wheels}`, [YELLOW, PINK, BLUE, ORANGE][i % 4], 0, TRACK).insert(Wagon, { count, place: i + 1 });
    });
}, { name: 'load' }));

addSystem(defineSystem(
    [Res(Time), ResMut(Train), Query(Mut(Transform), Pulls), Query(Mut(Transform), Wagon)],
    (time, train, engines, wagons) => {
        const x = train.get().x += SPEED * time.delta;
        for (const [, { position }] of engines) position.x = x;
        for (const [, { position }, { place }] of wagons) position.x = x - LENGTH * place;
        if (x - LENGTH * (wagons.count() + 1) > EDGE) train.set({ x: -EDGE - LENGTH, loaded: false });
    }, { name: 'roll', runAfter: ['load'] }));

sign(() => list);
