import { host } from 'esengine';

/** Copies a value deeply. Instances keep their class; what cannot be copied is shared. */
export function duplicate(value: unknown, copies = new Map<unknown, unknown>()): unknown {
    if (typeof value !== 'object' || value === null || cannotBeCopied(value)) return value;
    if (copies.has(value)) return copies.get(value);
    const remember = <T>(copy: T) => (copies.set(value, copy), copy);

    if (value instanceof Date) return remember(new Date(value.getTime()));
    if (value instanceof ArrayBuffer) return remember(value.slice(0));
    if (ArrayBuffer.isView(value)) return remember((value as Uint8Array).slice());
    if (value instanceof Map) {
        const map = remember(new Map());
        value.forEach((item, key) => map.set(duplicate(key, copies), duplicate(item, copies)));
        return map;
    }
    if (value instanceof Set) {
        const set = remember(new Set());
        value.forEach((item) => set.add(duplicate(item, copies)));
        return set;
    }
    const copy = remember(Array.isArray(value) ? new Array(value.length) : Object.create(Object.getPrototypeOf(value)));
    for (const [key, item] of Object.entries(value)) {
        Object.defineProperty(copy, key, { value: duplicate(item, copies), writable: true, enumerable: true, configurable: true });
    }
    return copy;
}

function cannotBeCopied(value: object): boolean {
    const sealed = [Promise, RegExp, Error, WeakMap, WeakSet, DataView].some((type) => value instanceof type);
    const hasPrivateFields = /[\s.]#\w/.test(String(value.constructor));
    return sealed || hasPrivateFields || host.label(value) !== undefined;
}
