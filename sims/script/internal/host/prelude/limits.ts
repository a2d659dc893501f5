// The guard can stop a script only between its instructions. These built-ins could
// take all memory, or hours, inside one, so they check the size that is asked of them.

const mostItems = 1 << 24;

function check(what: string, size: unknown) {
    if (typeof size === 'number' && size > mostItems) {
        throw new RangeError(`${what} is asked for ${size} items, and the limit is ${mostItems}`);
    }
}

type Sized = { length?: number } | undefined;

function limitMethod<Self>(owner: object, name: string, size: (self: Self, first: unknown) => unknown) {
    const original: (...args: unknown[]) => unknown = Reflect.get(owner, name);
    Reflect.set(owner, name, new Proxy(original, {
        apply(_, self: Self, args: unknown[]) {
            check(name, size(self, args[0]));
            return original.apply(self, args);
        },
    }));
}

function limitConstructor(name: string) {
    const original: Function = Reflect.get(globalThis, name);
    function limited(...args: unknown[]): unknown {
        check(name, (args[0] as Sized)?.length ?? args[0]);
        return Reflect.construct(original, args, new.target);
    }
    limited.prototype = original.prototype;
    limited.prototype.constructor = limited;
    Object.defineProperty(limited, 'name', { value: name });
    Reflect.set(globalThis, name, Object.setPrototypeOf(limited, original));
}

export function limitBuiltins() {
    limitMethod<Sized>(Array.prototype, 'fill', (self) => self?.length);
    limitMethod<Sized>(Array.prototype, 'join', (self) => self?.length);
    limitMethod(Array, 'from', (_, source) => (source as Sized)?.length);
    limitMethod<string>(String.prototype, 'repeat', (self, count) => String(self).length * Number(count));
    limitMethod(String.prototype, 'padStart', (_, length) => length);
    limitMethod(String.prototype, 'padEnd', (_, length) => length);

    const buffers = ['Int8', 'Uint8', 'Uint8Clamped', 'Int16', 'Uint16', 'Int32', 'Uint32', 'Float32', 'Float64', 'BigInt64', 'BigUint64'];
    for (const kind of buffers) limitConstructor(`${kind}Array`);
    limitConstructor('ArrayBuffer');
}
