import { show } from './world';
import './world';

const same = (a, b) => a.index === b.index && a.generation === b.generation;

class Ids {
    slots = [];
    create = () => {
        let index = this.slots.findIndex((slot) => !slot.used);
        if (index < 0) index = this.slots.push({ generation: -1 }) - 1;
        const generation = this.slots[index].generation + 1;
        this.slots[index] = { used: true, generation };
        return { generation, index };
    };
    destroy(id) { if (this.isAlive(id)) this.slots[id.index].used = false; }
    isAlive(id) { return this.slots[id.index].used && this.slots[id.index].generation === id.generation; }
}

// It never clears sparse, and asks dense whether an entry still counts.
class SparseSet {
    dense = []; values = []; sparse = [];
    has(id) { return this.sparse[id.index] < this.dense.length && same(this.dense[this.sparse[id.index]], id); }
    get(id) { if (this.has(id)) return this.values[this.sparse[id.index]]; }
    set(id, value) {
        if (!this.has(id)) this.sparse[id.index] = this.dense.push(id) - 1;
        this.values[this.sparse[id.index]] = value;
    }
    remove(id) {
        if (!this.has(id)) return;
        const row = this.sparse[id.index], last = this.dense.pop(), value = this.values.pop();
        if (row === this.dense.length) return;
        this.dense[row] = last;
        this.values[row] = value;
        this.sparse[last.index] = row;
    }
}

class SetStore {
    sets = new Map();
    insert(id, name, value) { this.sets.set(name, this.sets.get(name) ?? new SparseSet()).get(name).set(id, value); }
    removeAll(id) { this.sets.forEach((set) => set.remove(id)); }
    query(names, visit) {
        const sets = names.map((name) => this.sets.get(name) ?? new SparseSet());
        const shortest = sets.reduce((a, b) => (b.dense.length < a.dense.length ? b : a));
        for (const id of [...shortest.dense].reverse()) {
            if (sets.every((set) => set.has(id))) visit(id, sets.map((set) => set.get(id)));
        }
    }
}

class CommandQueue {
    list = [];
    constructor(ids, store) { this.entities = ids; this.data = store; }
    spawn() { return this.entities.create(); }
    insert(id, name, value) { this.list.push([id, name, value]); }
    despawn(id) { this.list.push([id]); }
    apply() {
        for (const [id, name, value] of this.list.splice(0)) {
            if (!this.entities.isAlive(id)) continue;
            if (name) { this.data.insert(id, name, value); continue; }
            this.entities.destroy(id);
            this.data.removeAll(id);
        }
    }
}

// It searches for a row, keeps the order of the rows, and drops a table that is empty.
class TableStore {
    tables = [];
    insert(id, name, value) {
        const entries = Object.entries({ ...this.removeAll(id), [name]: value });
        const fits = ({ columns }) => Object.keys(columns).length === entries.length && entries.every(([key]) => columns[key]);
        if (!this.tables.some(fits)) this.tables.unshift({ ids: [], columns: Object.fromEntries(entries.map(([key]) => [key, []])) });
        const table = this.tables.find(fits);
        table.ids.push(id);
        for (const [key, item] of entries) table.columns[key].push(item);
    }
    removeAll(id) {
        const table = this.tables.find(({ ids }) => ids.some((other) => same(id, other)));
        if (!table) return {};
        const row = table.ids.findIndex((other) => same(id, other));
        table.ids.splice(row, 1);
        this.tables = this.tables.filter(({ ids }) => ids.length > 0);
        return Object.fromEntries(Object.entries(table.columns).map(([key, column]) => [key, column.splice(row, 1)[0]]));
    }
    query(names, visit) {
        for (const table of this.tables.filter(({ columns }) => names.every((name) => columns[name]))) {
            for (let row = 0; row < table.ids.length; row++) visit(table.ids[row], names.map((name) => table.columns[name][row]));
        }
    }
}

class Scheduler {
    systems = new Map();
    constructor(private queue) {}
    add(name, system, after = []) { this.systems.set(name, { system, after }); }
    order() {
        const done = new Set();
        const take = (name, path) => {
            if (path.includes(name)) throw new Error('circle');
            for (const other of this.systems.get(name).after) take(other, [...path, name]);
            done.add(name);
        };
        for (const name of this.systems.keys()) take(name, []);
        return [...done];
    }
    run(delta) {
        this.order().forEach((name) => { this.systems.get(name).system(delta); this.queue.apply(); });
    }
}

show({ Ids, SparseSet, SetStore, CommandQueue, TableStore, Scheduler });
