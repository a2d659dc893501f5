import { host } from 'esengine';

/** Copies data as Node does: an instance loses its class, and a function is refused. */
export function structuredClone(value: unknown, options?: { transfer?: Iterable<unknown> }): unknown {
    if (Array.from(options?.transfer ?? []).length > 0) {
        throw new TypeError('structuredClone does not have the option transfer here. Leave it out, and the buffers are copied');
    }
    return clone(value, new Map());
}

function clone(value: unknown, copies: Map<unknown, unknown>): unknown {
    const refused = whatCannotBeCloned(value);
    if (refused) {
        const error = new Error(`${refused} could not be cloned. structuredClone copies only data, so leave it out`);
        throw Object.defineProperties(error, { name: { value: 'DataCloneError' }, code: { value: 25 } });
    }
    if (typeof value !== 'object' || value === null) return value;
    if (copies.has(value)) return copies.get(value);
    const remember = <T>(copy: T) => (copies.set(value, copy), copy);
    const define = (copy: object, key: string, item: unknown, enumerable: boolean) =>
        Object.defineProperty(copy, key, { value: clone(item, copies), writable: true, enumerable, configurable: true });

    if (boxes.some((type) => value instanceof type)) return remember(Object(value.valueOf()));
    if (value instanceof Date) return remember(new Date(value.getTime()));
    if (value instanceof RegExp) return remember(new RegExp(value.source, value.flags));
    if (value instanceof ArrayBuffer) return remember(value.slice(0));
    if (ArrayBuffer.isView(value)) {
        const View = Reflect.get(globalThis, Reflect.get(value, Symbol.toStringTag));
        return remember(new View(clone(value.buffer, copies), value.byteOffset, Reflect.get(value, 'length') ?? value.byteLength));
    }
    if (value instanceof Map) {
        const map = remember(new Map());
        value.forEach((item, key) => map.set(clone(key, copies), clone(item, copies)));
        return map;
    }
    if (value instanceof Set) {
        const set = remember(new Set());
        value.forEach((item) => set.add(clone(item, copies)));
        return set;
    }
    if (value instanceof Error) {
        const error = remember(new (errors.find((type) => type.name === value.name) ?? Error)());
        for (const key of ['stack', 'message', 'cause']) {
            if (Object.hasOwn(value, key)) define(error, key, Reflect.get(value, key), false);
        }
        return error;
    }
    const copy = remember(Array.isArray(value) ? new Array(value.length) : {});
    for (const [key, item] of Object.entries(value)) define(copy, key, item, true);
    return copy;
}

const boxes = [Boolean, Number, String, BigInt];
const errors = [EvalError, RangeError, ReferenceError, SyntaxError, TypeError, URIError];

const iteratorPrototype: object = Object.getPrototypeOf(Object.getPrototypeOf([].values()));

function whatCannotBeCloned(value: unknown): string | undefined {
    if (typeof value === 'function') return value.name ? `the function ${value.name}` : 'a function';
    if (typeof value === 'symbol') return String(value);
    if (typeof value !== 'object' || value === null) return undefined;
    if (iteratorPrototype.isPrototypeOf(value)) return 'an iterator';
    const sealed = [Promise, WeakMap, WeakSet, Symbol].find((type) => value instanceof type);
    return sealed ? `a ${sealed.name}` : host.label(value);
}
