// Index 0 counts as false, so it is never used again.
import { show, type Id } from './world';
import './world'; // This loads the picture and the checks. Keep it.

class Ids {
    // For each index, the generation that is alive, or comes next.
    generations: number[] = [];
    free: number[] = [];

    create(): Id {
        const index = this.free.pop() || this.generations.length;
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

show({ Ids });
