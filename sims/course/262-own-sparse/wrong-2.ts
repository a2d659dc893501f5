// When the last row is removed, its number is written back into sparse.
import { show, type Id } from './world';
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
        this.sparse[id.index] = undefined;
        this.sparse[last.index] = row;
        removeRow(this.dense, row);
        removeRow(this.values, row);
    }

    rowOf(id: Id): number | undefined {
        const row = this.sparse[id.index];
        if (row !== undefined && this.dense[row].generation === id.generation) return row;
    }
}

show({ Ids, SparseSet });
