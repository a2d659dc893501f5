import { host } from 'esengine';

/** Copies a value deeply. Instances keep their class; what cannot be copied is shared. */
export function duplicate(value: unknown, copies = new Map<unknown, unknown>()): unknown {
    if (typeof value !== 'object' || value === null || cannotBeCopied(value)) return value;
    if (copies.has(value)) return copies.get(value);

    // The copy gets its class last, so that no method of a subclass runs.
    const copy = blankLike(value);
    copies.set(value, copy);
    if (value instanceof Map) value.forEach((item, key) => copy.set(duplicate(key, copies), duplicate(item, copies)));
    if (value instanceof Set) value.forEach((item) => copy.add(duplicate(item, copies)));
    for (const [key, item] of ArrayBuffer.isView(value) ? [] : Object.entries(value)) {
        Object.defineProperty(copy, key, { value: duplicate(item, copies), writable: true, enumerable: true, configurable: true });
    }
    return Object.setPrototypeOf(copy, Object.getPrototypeOf(value));
}

/** Returns a built-in object of the same kind. It has the value's numbers, but none of its objects. */
function blankLike(value: object): any {
    if (value instanceof Date) return new Date(value.getTime());
    if (value instanceof ArrayBuffer || ArrayBuffer.isView(value)) return (value as Uint8Array).slice(0);
    if (value instanceof Map) return new Map();
    if (value instanceof Set) return new Set();
    return Array.isArray(value) ? new Array(value.length) : {};
}

function cannotBeCopied(value: object): boolean {
    const sealed = [Promise, RegExp, Error, WeakMap, WeakSet, DataView].some((type) => value instanceof type);
    return sealed || host.hasPrivateFields(value) || host.label(value) !== undefined;
}
