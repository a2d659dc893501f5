// The six classes that you write, as the pictures and the checks use them.

export interface Id { index: number; generation: number }
export type Visit = (id: Id, values: unknown[]) => void;
export interface Table { ids: Id[]; columns: Record<string, unknown[]> }
export type System = (delta: number) => void;

export interface Store {
    insert(id: Id, name: string, value: unknown): void;
    removeAll(id: Id): void;
    query(names: string[], visit: Visit): void;
}

export interface Parts {
    Ids: { create(): Id; destroy(id: Id): void; isAlive(id: Id): boolean };
    SparseSet: {
        dense: Id[]; values: unknown[]; sparse: (number | undefined)[];
        set(id: Id, value: unknown): void; get(id: Id): unknown; remove(id: Id): void;
    };
    SetStore: Store;
    CommandQueue: { spawn(): Id; insert(id: Id, name: string, value: unknown): void; despawn(id: Id): void; apply(): void };
    TableStore: Store & { tables: Table[] };
    Scheduler: { add(name: string, system: System, after: string[]): void; order(): string[]; run(delta: number): void };
}

/** What `show` takes. The last picture calls `addSystems`, if there is one, so that your own systems run in it. */
export type Shown = { [Name in keyof Parts]?: new (...needs: never[]) => Parts[Name] } & {
    addSystems?: (scheduler: Parts['Scheduler'], store: Store, commands: Parts['CommandQueue']) => void;
};

export const shown: Shown = {};

const MEMBERS: Record<keyof Parts, { methods: string[]; arrays?: string[] }> = {
    Ids: { methods: ['create', 'destroy', 'isAlive'] },
    SparseSet: { methods: ['set', 'get', 'remove'], arrays: ['dense', 'values', 'sparse'] },
    SetStore: { methods: ['insert', 'removeAll', 'query'] },
    CommandQueue: { methods: ['spawn', 'insert', 'despawn', 'apply'] },
    TableStore: { methods: ['insert', 'removeAll', 'query'], arrays: ['tables'] },
    Scheduler: { methods: ['add', 'order', 'run'] },
};

/** Its message names something that is not written yet. */
export class Missing extends Error {}

/** Makes an object of one of your classes. `needs` go to its constructor. */
export function make<Name extends keyof Parts>(name: Name, ...needs: object[]): Parts[Name] {
    const Part = shown[name] as (new (...needs: object[]) => Parts[Name]) | undefined;
    if (typeof Part !== 'function') throw new Missing(`the class ${name} in show({ … })`);
    const part = new Part(...needs), { methods, arrays = [] } = MEMBERS[name];
    for (const array of arrays) if (!Array.isArray(Reflect.get(part, array))) throw new Missing(`the array ${array} of ${name}`);
    for (const method of methods) if (typeof Reflect.get(part, method) !== 'function') throw new Missing(`the method ${method} of ${name}`);
    return part;
}

/** Writes any value for a person. The id with index 2 and generation 0 is 2v0. */
export function words(value: unknown): string {
    if (Array.isArray(value)) return `[${Array.from(value, words).join(', ')}]`;
    if (typeof value !== 'object' || value === null) return String(value);
    if ('index' in value && 'generation' in value) return `${value.index}v${value.generation}`;
    return `{ ${Object.entries(value).map(([key, field]) => `${key}: ${words(field)}`).join(', ')} }`;
}

/** Lists the ids that a query visits. */
export function matches(store: Store, names: string[]): Id[] {
    const found: Id[] = [];
    store.query(names, (id) => { found.push(id); });
    return found;
}
