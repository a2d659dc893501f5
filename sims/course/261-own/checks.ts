// What the tests do with your classes. A check notes what it sees, and the test compares that with what is right.

import { make, matches, words, type Id, type Parts, type Store } from './parts';

type Check = (see: (what: string, value: unknown) => void) => void;

/** Returns a new object each time, since an id is only its two numbers. */
const id = (index: number, generation = 0): Id => ({ index, generation });

const IDS: Record<string, Check> = {
    'new ids'(see) {
        const ids = make('Ids');
        see('three new ids', [ids.create(), ids.create(), ids.create()]);
    },
    'alive'(see) {
        const ids = make('Ids'), first = ids.create(), second = ids.create();
        see('isAlive(0v0) after create', ids.isAlive(first));
        ids.destroy(first);
        see('isAlive(0v0) after destroy(0v0)', ids.isAlive(first));
        see('isAlive(1v0) after destroy(0v0)', ids.isAlive(second));
    },
    'free indexes'(see) {
        const ids = make('Ids'), [first, , third] = [ids.create(), ids.create(), ids.create()];
        ids.destroy(first);
        const again = ids.create();
        see('create() after destroy(0v0)', again);
        ids.destroy(again);
        ids.destroy(third);
        see('two ids after destroy of 0v1 and 2v0', [words(ids.create()), words(ids.create())].sort());
        see('create() when no index is free', ids.create());
    },
    'old id'(see) {
        const ids = make('Ids'), old = ids.create();
        ids.destroy(old);
        const next = ids.create();
        see('isAlive(0v0) after create gave 0v1', ids.isAlive(old));
        see('isAlive(0v1)', ids.isAlive(next));
        see('isAlive of a copy of 0v1', ids.isAlive(id(0, 1)));
    },
    'destroy twice'(see) {
        const ids = make('Ids'), old = ids.create();
        ids.destroy(old);
        ids.destroy(old);
        see('two ids after destroy(0v0) twice', [ids.create(), ids.create()]);
        ids.destroy(old);
        see('isAlive(0v1) after destroy(0v0)', ids.isAlive(id(0, 1)));
    },
};

/** Returns a set with the rows 5v0 fig, 0v0 kiwi, 2v0 lime and 7v0 pear. */
function fruits(): Parts['SparseSet'] {
    const set = make('SparseSet');
    set.set(id(5), 'fig');
    set.set(id(0), 'kiwi');
    set.set(id(2), 'lime');
    set.set(id(7), 'pear');
    return set;
}

const SPARSE: Record<string, Check> = {
    'set'(see) {
        const set = fruits();
        see('dense', set.dense);
        see('values', set.values);
        see('sparse at 5, 0, 2 and 7', [5, 0, 2, 7].map((index) => set.sparse[index]));
    },
    'get'(see) {
        const set = fruits();
        see('get(2v0)', set.get(id(2)));
        see('get(5v0), which is in row 0', set.get(id(5)));
        see('get(3v0), which was never set', set.get(id(3)));
    },
    'set again'(see) {
        const set = fruits();
        set.set(id(5), 'plum');
        see('values after set(5v0, plum)', set.values);
        see('dense after set(5v0, plum)', set.dense);
    },
    'remove'(see) {
        const set = fruits();
        set.remove(id(5));
        see('dense after remove(5v0)', set.dense);
        see('values after remove(5v0)', set.values);
        see('sparse[7] after 7v0 has moved', set.sparse[7]);
        see('get(5v0) after remove(5v0)', set.get(id(5)));
    },
    'remove last'(see) {
        const set = fruits();
        set.remove(id(7));
        see('dense after remove(7v0)', set.dense);
        see('get(7v0) after remove(7v0)', set.get(id(7)));
        set.set(id(1), 'plum');
        set.set(id(7), 'date');
        see('values after set of 1v0 and 7v0', set.values);
    },
    'other ids'(see) {
        const set = fruits();
        set.remove(id(3));
        see('dense after remove(3v0)', set.dense);
        see('get(2v1)', set.get(id(2, 1)));
        set.remove(id(2, 1));
        see('dense after remove(2v1)', set.dense);
    },
    'next generation'(see) {
        const set = fruits();
        set.set(id(2, 1), 'plum');
        see('get(2v1) after set(2v1, plum)', set.get(id(2, 1)));
        see('get(2v0) after set(2v1, plum)', set.get(id(2)));
    },
};

/** Lists what a query visits, in the order of the ids. */
function visits(store: Store, ...names: string[]): string {
    const calls: string[] = [];
    store.query(names, (entity, values) => { calls.push(`${words(entity)} ${words(values)}`); });
    return calls.sort().join(', ') || 'nothing';
}

/** Gives 0v0 an x, 1v0 an x and a y, 2v0 a y, and 3v0 a y, an x and a z. */
function fill<S extends Store>(store: S): S {
    store.insert(id(0), 'x', 1);
    store.insert(id(1), 'x', 2);
    store.insert(id(1), 'y', 20);
    store.insert(id(2), 'y', 30);
    store.insert(id(3), 'y', 40);
    store.insert(id(3), 'x', 4);
    store.insert(id(3), 'z', 400);
    return store;
}

/** Both stores have to give the same answers. */
const storeChecks = (name: 'SetStore' | 'TableStore'): Record<string, Check> => ({
    [`${name} query`](see) {
        const store = fill(make(name));
        see('query x', visits(store, 'x'));
        see('query x, y', visits(store, 'x', 'y'));
        see('query y, x', visits(store, 'y', 'x'));
        see('query x, y, z', visits(store, 'x', 'y', 'z'));
    },
    [`${name} unknown name`](see) {
        const store = fill(make(name));
        see('query w', visits(store, 'w'));
        see('query x, w', visits(store, 'x', 'w'));
    },
    [`${name} insert again`](see) {
        const store = fill(make(name));
        store.insert(id(1), 'x', 0);
        see('query y, x', visits(store, 'y', 'x'));
    },
    [`${name} removeAll`](see) {
        const store = fill(make(name));
        store.removeAll(id(1));
        see('query x after removeAll(1v0)', visits(store, 'x'));
        see('query y after removeAll(1v0)', visits(store, 'y'));
        store.removeAll(id(1));
        store.removeAll(id(3, 1));
        see('query x after removeAll of 1v0 and 3v1', visits(store, 'x'));
    },
});

/** Returns a queue for a store in which 0v0, 1v0 and 2v0 each have an x. */
function queue() {
    const ids = make('Ids'), store = make('SetStore');
    for (const x of [1, 2, 3]) store.insert(ids.create(), 'x', x);
    return { ids, store, commands: make('CommandQueue', ids, store) };
}

const COMMANDS: Record<string, Check> = {
    'spawn'(see) {
        const { ids, commands } = queue();
        see('spawn() after three other ids', commands.spawn());
        see('isAlive(3v0) before apply', ids.isAlive(id(3)));
    },
    'queue inserts'(see) {
        const { store, commands } = queue();
        commands.insert(id(0), 'y', 10);
        commands.insert(id(1), 'y', 20);
        commands.insert(id(1), 'y', 21);
        see('query y before apply', visits(store, 'y'));
        commands.apply();
        see('query y after apply', visits(store, 'y'));
    },
    'queue despawns'(see) {
        const { ids, store, commands } = queue();
        store.query(['x'], (entity) => { if (entity.index !== 1) commands.despawn(entity); });
        see('ids with x before apply', matches(store, ['x']).length);
        see('isAlive(0v0) before apply', ids.isAlive(id(0)));
        commands.apply();
        see('query x after apply', visits(store, 'x'));
        see('isAlive(0v0) after apply', ids.isAlive(id(0)));
    },
    'dead id'(see) {
        const { store, commands } = queue();
        commands.despawn(id(0));
        commands.insert(id(0), 'y', 10);
        commands.insert(id(1), 'y', 20);
        commands.apply();
        see('query y', visits(store, 'y'));
    },
    'apply twice'(see) {
        const { store, commands } = queue();
        commands.insert(id(0), 'y', 10);
        commands.apply();
        store.insert(id(0), 'y', 11);
        commands.insert(id(1), 'y', 20);
        commands.apply();
        see('query y after the second apply', visits(store, 'y'));
    },
};

/** Lists the tables that have rows, each as the names of its columns and then its ids. */
function tablesOf(store: Parts['TableStore']): string {
    return store.tables.filter((table) => table?.ids?.length !== 0).map((table) =>
        Array.isArray(table?.ids) && table.columns ? `${Object.keys(table.columns).sort()}: ${table.ids.map(words).sort().join(' ')}` : words(table),
    ).sort().join(' | ');
}

const TABLES: Record<string, Check> = {
    'first table'(see) {
        const store = make('TableStore');
        store.insert(id(0), 'x', 1);
        store.insert(id(1), 'x', 2);
        see('the tables', tablesOf(store));
        see('the column x', store.tables.find((table) => table?.ids?.length)?.columns?.x);
    },
    'move'(see) {
        const store = make('TableStore');
        for (const index of [0, 1, 2, 3]) store.insert(id(index), 'x', index + 1);
        store.insert(id(0), 'y', 10);
        see('tables after insert(0v0, y)', tablesOf(store));
        store.insert(id(3), 'y', 40);
        store.insert(id(2), 'y', 30);
        see('tables after y for 3v0 and 2v0', tablesOf(store));
        const rows = store.tables.flatMap((table) => table?.ids?.map((entity, row) => `${words(entity)} ${table.columns?.x?.[row]}`));
        see('each id with its x', rows.sort());
    },
    'same names'(see) {
        const store = fill(make('TableStore'));
        store.insert(id(2), 'x', 3);
        see('the tables', tablesOf(store));
    },
};

/** Returns a scheduler with systems that note their runs. Each is given as its name, and then those that it runs after. */
function schedule(...systems: string[][]) {
    const { store, commands } = queue(), scheduler = make('Scheduler', commands), runs: string[] = [];
    for (const [name, ...after] of systems) scheduler.add(name, (delta) => { runs.push(`${name}(${words(delta)})`); }, after);
    return { store, commands, scheduler, runs };
}

const SCHEDULE: Record<string, Check> = {
    'added order'(see) {
        see('order()', schedule(['c'], ['a'], ['b']).scheduler.order());
    },
    'run'(see) {
        const { scheduler, runs } = schedule(['b'], ['a']);
        scheduler.run(2);
        scheduler.run(3);
        see('calls in run(2) and run(3)', runs);
    },
    'after'(see) {
        const { scheduler, runs } = schedule(['b', 'a'], ['a']);
        see('order()', scheduler.order());
        scheduler.run(1);
        see('calls in run(1)', runs);
    },
    'chain'(see) {
        see('order()', schedule(['d', 'a', 'c'], ['c', 'b'], ['a'], ['b', 'a']).scheduler.order());
    },
    'apply between systems'(see) {
        const { store, commands, scheduler } = schedule();
        let seen = 'no run';
        scheduler.add('a', () => commands.insert(id(0), 'y', 10), []);
        scheduler.add('b', () => { seen = visits(store, 'y'); commands.insert(id(1), 'y', 20); }, ['a']);
        scheduler.run(1);
        see('query y in the second system', seen);
        see('query y after run', visits(store, 'y'));
    },
    'circle'(see) {
        const { scheduler } = schedule(['c'], ['a', 'b']);
        try {
            scheduler.add('b', () => {}, ['a']);
            see('order()', scheduler.order());
        } catch {
            see('order()', 'an error');
        }
    },
};

export const CHECKS = { ...IDS, ...SPARSE, ...storeChecks('SetStore'), ...COMMANDS, ...TABLES, ...storeChecks('TableStore'), ...SCHEDULE };
