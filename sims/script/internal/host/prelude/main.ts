import { host } from 'esengine';
import { structuredClone } from './clone';
import { console } from './console';
import { duplicate } from './duplicate';
import { exports, inert } from './estella';
import { inspect } from './inspect';
import { limitBuiltins } from './limits';
import { followLocales } from './locale';
import { useUTC } from './utc';

limitBuiltins();
followLocales();
useUTC();

// The bundler turns `using` into calls that look for these symbols.
for (const name of ['dispose', 'asyncDispose']) Object.defineProperty(Symbol, name, { value: Symbol(`Symbol.${name}`) });

// To a script, a component is a plain object, though its prototype watches for missing fields.
for (const owner of [Object, Reflect]) {
    const actual = owner.getPrototypeOf;
    owner.getPrototypeOf = (value: object) => {
        const prototype = actual(value);
        return prototype === host.fieldWatcher ? Object.prototype : prototype;
    };
}

const lacking = (name: string, advice: string) => () => {
    throw new Error(`scripts have no ${name}. ${advice}`);
};

// No id comes twice in a run. Keyframes save this count like any other variable.
let lastTimeout = 0;

Object.assign(globalThis, {
    console,
    performance: { now: host.now },
    setTimeout: (...args: unknown[]) => host.setTimeout(++lastTimeout, ...args),
    clearTimeout: host.clearTimeout,
    queueMicrotask: (callback: () => void) => void Promise.resolve().then(() => callback()),
    structuredClone,
    setInterval: lacking('setInterval', 'Use interval(seconds, callback) of Res(TimerRes), or give a system runIf: every(seconds)'),
    requestAnimationFrame: lacking('requestAnimationFrame', 'A system runs every frame'),
});

const maxShown = 2000;

function show(value: unknown, thrown = false): string {
    let text: string;
    if (thrown && value instanceof Error) {
        text = value.name === 'Error' && value.message ? String(value.message) : String(value);
    } else if (thrown && typeof value === 'string' && value) {
        text = value;
    } else {
        text = (thrown ? 'threw ' : '') + (host.label(value) ?? inspect(value, { depth: 1, width: Infinity }));
    }
    const limit = thrown ? maxShown : 120;
    return text.length > limit ? `${text.slice(0, limit)}…` : text;
}

host.install({ exports, inert, show, duplicate: (value) => duplicate(value) });
