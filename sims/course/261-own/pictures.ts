// One picture for each step. Each one uses your classes, and draws what they answer.

import type { Color } from 'esengine';
import { make, matches, shown, words, type Id, type Store } from './parts';
import { BLUE, GREEN, GREY, ORANGE, WHITE, YELLOW, between } from './scenery';

/** This much of the World panel is in view on the smallest screen. */
export const ROWS = 3, COLUMNS = 76;
export const INKS = [GREY, WHITE, YELLOW, GREEN, BLUE, ORANGE];

export type Label = [row: number, column: number, text: string, ink: Color];

/** Plays one frame. At a beat, it does something new. */
export type Picture = (isBeat: boolean, delta: number) => Label[];

export function latestPicture(): Picture {
    if (shown.Scheduler) return schedulePicture();
    if (shown.TableStore) return tablesPicture();
    if (shown.CommandQueue) return commandsPicture();
    if (shown.SetStore) return queryPicture();
    return shown.SparseSet ? sparsePicture() : idsPicture();
}

const pick = <T>(list: T[]): T => list[Math.floor(between(0, list.length))];
const isSame = (a: Id, b: Id) => words(a) === words(b);

/** A heading, and then cells of one width. */
function line(row: number, heading: string, cells: unknown[], ink: Color, width = 5, start = 10): Label[] {
    const text = Array.from(cells, (cell) => words(cell ?? '·').padEnd(width - 1) + ' ').join('');
    return [[row, 0, heading, GREY], [row, start, text, ink]];
}

/** Puts each id in the cell of its index. */
function byIndex(ids: Id[]): (Id | undefined)[] {
    const cells = Array<Id | undefined>(6);
    for (const id of ids) if (id.index < 12) cells[id.index] = id;
    return cells;
}

function idsPicture(): Picture {
    const ids = make('Ids'), inUse = [ids.create(), ids.create(), ids.create()], made = [...inUse];
    let call = '';
    return (isBeat) => {
        if (isBeat && inUse.length < between(3, 6)) {
            const id = ids.create();
            inUse.push(id);
            made.push(id);
            if (made.length > 40) made.splice(made.findIndex((old) => !inUse.includes(old)), 1);
            call = `create() returns ${words(id)}`;
        } else if (isBeat) {
            const [id] = inUse.splice(inUse.indexOf(pick(inUse)), 1);
            ids.destroy(id);
            call = `destroy(${words(id)})`;
        }
        return [
            ...line(0, 'index', [0, 1, 2, 3, 4, 5], GREY, 7), [0, 52, call, YELLOW],
            ...line(1, 'alive', byIndex(made.filter((id) => ids.isAlive(id))), GREEN, 7),
            ...line(2, 'dead', byIndex(made.filter((id) => !ids.isAlive(id))), ORANGE, 7),
        ];
    };
}

function sparsePicture(): Picture {
    const set = make('SparseSet'), fruits = ['fig', 'kiwi', 'lime', 'pear', 'plum', 'date'];
    const inside = [4, 0, 5, 2], outside = [1, 3];
    const idOf = (index: number) => ({ index, generation: 0 });
    for (const index of inside) set.set(idOf(index), fruits[index]);
    let call = '';
    return (isBeat) => {
        if (isBeat) {
            const isAdded = inside.length < 5, [from, to] = isAdded ? [outside, inside] : [inside, outside];
            const [index] = from.splice(0, 1), id = idOf(index);
            to.push(index);
            if (isAdded) set.set(id, fruits[index]); else set.remove(id);
            call = isAdded ? `set(${words(id)}, '${fruits[index]}')` : `remove(${words(id)})`;
        }
        return [
            ...line(0, 'sparse', fruits.map((_, index) => `${index}→${set.sparse[index] ?? '·'}`), BLUE, 7), [0, 54, call, YELLOW],
            ...line(1, 'dense', set.dense, GREEN, 7),
            ...line(2, 'values', set.values, WHITE, 7),
        ];
    };
}

// The other pictures have a pond on their right. What is in it has a 'glyph' and a 'position', and may have a 'speed'.

const SHORE = 46, POND = COLUMNS - SHORE - 1;
const FISH = '><>', EGG = 'o', PLANT = 'Y';

interface Position { x: number; y: number }

function place(into: Pick<Store, 'insert'>, id: Id, glyph: string, x: number, y: number): Id {
    into.insert(id, 'glyph', glyph);
    into.insert(id, 'position', { x, y });
    if (glyph === FISH) into.insert(id, 'speed', between(3, 8));
    return id;
}

function swim(store: Store, delta: number, around = POND): void {
    store.query(['position', 'speed'], (_, values) => {
        const [position, speed] = values as [Position, number];
        position.x = (position.x + speed * delta) % around;
    });
}

function pond(store: Store): Label[] {
    return [...[0, 1, 2].map((row): Label => [row, SHORE - 1, ' │' + ' '.repeat(POND), BLUE]), ...dwellers(store, SHORE + 1)];
}

function dwellers(store: Store, left: number): Label[] {
    const labels: Label[] = [];
    store.query(['glyph', 'position'], (_, values) => {
        const [glyph, { x, y }] = values as [string, Position];
        if (x >= 0) labels.push([Math.round(y), left + Math.floor(x), words(glyph), glyph === PLANT ? GREEN : ORANGE]);
    });
    return labels;
}

function queryPicture(): Picture {
    const ids = make('Ids'), store = make('SetStore');
    [FISH, PLANT, FISH, PLANT, FISH].forEach((glyph, i) => place(store, ids.create(), glyph, 2 + 5 * i, glyph === FISH ? i / 2 : 2));
    store.insert(ids.create(), 'speed', 1);
    return (_, delta) => {
        swim(store, delta);
        return [
            ...line(0, 'position', byIndex(matches(store, ['position'])), WHITE),
            ...line(1, 'speed', byIndex(matches(store, ['speed'])), WHITE),
            ...line(2, 'both', byIndex(matches(store, ['position', 'speed'])), YELLOW),
            ...pond(store),
        ];
    };
}

function commandsPicture(): Picture {
    const ids = make('Ids'), store = make('SetStore'), commands = make('CommandQueue', ids, store);
    const fish = [0, 1, 2].map((row) => place(store, ids.create(), FISH, 8 * row, row));
    let call = '', beats = 0;
    return (isBeat, delta) => {
        if (isBeat && ++beats % 2 === 1) {
            commands.despawn(fish[0]);
            fish.push(place(commands, commands.spawn(), FISH, 0, (beats - 1) / 2 % ROWS));
            call = `queued: despawn ${words(fish[0])}, insert into ${words(fish[3])}`;
        } else if (isBeat) {
            commands.apply();
            fish.shift();
            call = 'apply()';
        }
        swim(store, delta);
        return [
            [0, 0, call, YELLOW],
            ...line(1, 'alive', byIndex(fish.filter((id) => ids.isAlive(id))), GREEN),
            ...line(2, 'in store', byIndex(matches(store, ['position'])), WHITE),
            ...pond(store),
        ];
    };
}

function tablesPicture(): Picture {
    const ids = make('Ids'), store = make('TableStore');
    const all = [FISH, EGG, FISH, EGG, EGG].map((glyph, i) => place(store, ids.create(), glyph, 2 + 5 * i, i % ROWS));
    let call = '';
    return (isBeat, delta) => {
        const fish = matches(store, ['speed']), eggs = all.filter((id) => !fish.some((other) => isSame(id, other)));
        if (isBeat && eggs.length > 1) {
            const id = pick(eggs);
            store.insert(id, 'speed', between(3, 8));
            store.insert(id, 'glyph', FISH);
            call = `insert(${words(id)}, 'speed', …)`;
        } else if (isBeat) {
            const id = pick(fish);
            store.removeAll(id);
            place(store, id, EGG, between(0, POND), id.index % ROWS);
            call = `removeAll(${words(id)}), then inserts with no speed`;
        }
        swim(store, delta);
        const tables = store.tables.filter((table) => table.ids.length > 0);
        return [
            [0, 0, call, YELLOW],
            ...tables.flatMap((table, i) => line(i + 1, Object.keys(table.columns).sort().join(' '), table.ids, GREEN, 5, 22)),
            ...pond(store),
        ];
    };
}

/** It is all pond, with its words in the middle, so that a narrow panel cuts nothing that matters. */
function schedulePicture(): Picture {
    const store = make('TableStore'), commands = make('CommandQueue', make('Ids'), store), scheduler = make('Scheduler', commands);
    let untilFish = 0;
    scheduler.add('leave', () => store.query(['position'], (id, values) => {
        if ((values[0] as Position).x >= COLUMNS) commands.despawn(id);
    }), ['swim']);
    scheduler.add('swim', (delta) => swim(store, delta, Infinity), ['hatch']);
    scheduler.add('hatch', (delta) => {
        untilFish -= delta;
        if (untilFish > 0) return;
        untilFish = 1.2;
        place(commands, commands.spawn(), FISH, pick([0, 20]), pick([1, 2]));
    }, []);
    for (const x of [6, 27, 46, 65]) place(commands, commands.spawn(), PLANT, x, 2);
    shown.addSystems?.(scheduler, store, commands);
    return (_, delta) => {
        scheduler.run(delta);
        const heading = `${scheduler.order().join(' → ')} · ${matches(store, ['speed']).length} fish`;
        return [[0, Math.max(0, Math.floor((COLUMNS - heading.length) / 2)), heading, YELLOW], ...dwellers(store, 0)];
    };
}
