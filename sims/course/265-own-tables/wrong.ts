// The order of the inserts decides the table.
import { show, type Id, type Store, type Table, type Visit } from './world';
import './world'; // This loads the picture and the checks. Keep it.

class Ids {
    // For each index, the generation that is alive, or comes next.
    generations: number[] = [];
    free: number[] = [];

    create(): Id {
        const index = this.free.pop() ?? this.generations.length;
        this.generations[index] ??= 0;
        return { index, generation: this.generations[index] };
    }

    destroy(id: Id) {
        if (!this.isAlive(id)) return;
        this.generations[id.index] += 1;
        this.free.push(id.index);
    }

    isAlive(id: Id): boolean {
        return this.generations[id.index] === id.generation;
    }
}

// Takes a row out of an array, and moves the last row into the gap.
function removeRow(array: unknown[], row: number) {
    array[row] = array[array.length - 1];
    array.pop();
}

class SparseSet<T> {
    dense: Id[] = [];
    values: T[] = [];
    sparse: (number | undefined)[] = [];

    set(id: Id, value: T) {
        const row = this.sparse[id.index] ?? this.dense.length;
        this.sparse[id.index] = row;
        this.dense[row] = id;
        this.values[row] = value;
    }

    get(id: Id): T | undefined {
        const row = this.rowOf(id);
        return row === undefined ? undefined : this.values[row];
    }

    remove(id: Id) {
        const row = this.rowOf(id);
        if (row === undefined) return;
        const last = this.dense[this.dense.length - 1];
        this.sparse[last.index] = row;
        this.sparse[id.index] = undefined;
        removeRow(this.dense, row);
        removeRow(this.values, row);
    }

    rowOf(id: Id): number | undefined {
        const row = this.sparse[id.index];
        if (row !== undefined && this.dense[row].generation === id.generation) return row;
    }
}

class SetStore {
    sets: Record<string, SparseSet<unknown>> = {};

    insert(id: Id, name: string, value: unknown) {
        this.setOf(name).set(id, value);
    }

    removeAll(id: Id) {
        for (const set of Object.values(this.sets)) set.remove(id);
    }

    query(names: string[], visit: Visit) {
        for (const id of this.setOf(names[0]).dense) {
            const values = names.map((name) => this.setOf(name).get(id));
            if (!values.includes(undefined)) visit(id, values);
        }
    }

    setOf(name: string): SparseSet<unknown> {
        this.sets[name] ??= new SparseSet();
        return this.sets[name];
    }
}

class CommandQueue {
    waiting: { id: Id; change: () => void }[] = [];

    constructor(public ids: Ids, public store: Store) {}

    spawn(): Id {
        return this.ids.create();
    }

    insert(id: Id, name: string, value: unknown) {
        this.waiting.push({ id, change: () => this.store.insert(id, name, value) });
    }

    despawn(id: Id) {
        const change = () => {
            this.store.removeAll(id);
            this.ids.destroy(id);
        };
        this.waiting.push({ id, change });
    }

    apply() {
        for (const { id, change } of this.waiting) {
            if (this.ids.isAlive(id)) change();
        }
        this.waiting = [];
    }
}

class TableStore {
    tables: Table[] = [];
    places = new SparseSet<{ table: Table; row: number }>();

    insert(id: Id, name: string, value: unknown) {
        const components = this.removeAll(id);
        components[name] = value;
        const table = this.tableFor(Object.keys(components));
        this.places.set(id, { table, row: table.ids.length });
        table.ids.push(id);
        for (const key in components) table.columns[key].push(components[key]);
    }

    // It returns the components, so that insert can put them into another table.
    removeAll(id: Id): Record<string, unknown> {
        const components: Record<string, unknown> = {};
        const place = this.places.get(id);
        if (place === undefined) return components;
        const { ids, columns } = place.table;
        this.places.set(ids[ids.length - 1], place);
        this.places.remove(id);
        removeRow(ids, place.row);
        for (const name in columns) {
            components[name] = columns[name][place.row];
            removeRow(columns[name], place.row);
        }
        return components;
    }

    query(names: string[], visit: Visit) {
        for (const { ids, columns } of this.tables) {
            if (!names.every((name) => name in columns)) continue;
            ids.forEach((id, row) => visit(id, names.map((name) => columns[name][row])));
        }
    }

    tableFor(names: string[]): Table {
        const found = this.tables.find((table) => Object.keys(table.columns).join() === names.join());
        if (found) return found;
        const table: Table = { ids: [], columns: {} };
        for (const name of names) table.columns[name] = [];
        this.tables.push(table);
        return table;
    }
}

show({ Ids, SparseSet, SetStore, CommandQueue, TableStore });
