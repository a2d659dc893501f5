// The guard can stop a script only between its instructions. These built-ins could
// take all memory, or hours, inside one, so they check the size that is asked of them.

const maxItems = 1 << 24;

function check(what: string, size: unknown, advice = '') {
    if (typeof size === 'number' && size > maxItems) {
        throw new RangeError(`${what} is asked for ${size} items, and the limit is ${maxItems}${advice}`);
    }
}

type Sized = { length?: number } | undefined;

function limitMethod<Self>(owner: object, name: string, size: (self: Self, first: unknown) => unknown) {
    const original: (...args: unknown[]) => unknown = Reflect.get(owner, name);
    Reflect.set(owner, name, new Proxy(original, {
        apply(_, self: Self, args: unknown[]) {
            check(name, size(self, args[0]), Array.isArray(self) ? '. If this array is indexed by entity, use a Map' : '');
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

// The built-ins that go down into nested data would do so on Go's stack, whose
// overflow ends the whole program. These go down in script code, or look first.

function flatten(items: unknown[], depth: number, into: unknown[]): unknown[] {
    Array.prototype.forEach.call(items, (item) => (depth >= 1 && Array.isArray(item) ? flatten(item, depth - 1, into) : into.push(item)));
    return into;
}

const maxLevels = 100_000;

function checkNesting(text: string) {
    for (let i = 0, depth = 0, quoted = false; text.length > maxLevels && i < text.length; i++) {
        const letter = text[i];
        if (letter === '\\') i++;
        else if (letter === '"') quoted = !quoted;
        else if (!quoted && (letter === ']' || letter === '}')) depth--;
        else if (!quoted && (letter === '[' || letter === '{') && ++depth > maxLevels) {
            throw new RangeError(`JSON.parse is given text that is nested deeper than the limit of ${maxLevels} levels`);
        }
    }
}

function limitNesting() {
    const { parse, stringify } = JSON;
    Reflect.set(Array.prototype, 'flat', function flat(this: unknown[], depth: number = 1) {
        return flatten(this, depth, []);
    });
    JSON.parse = (text, reviver) => {
        checkNesting(String(text));
        return parse(text, reviver);
    };
    // A replacer runs for every value, which lets the guard stop a long descent.
    const unchanged = (_: string, value: unknown) => value;
    Reflect.set(JSON, 'stringify', (value: unknown, replacer?: typeof unchanged, space?: number) => stringify(value, replacer ?? unchanged, space));
}

export function limitBuiltins() {
    limitNesting();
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
