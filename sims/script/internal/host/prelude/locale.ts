// The locale methods of dates and arrays. Those of numbers and texts are in locale.go.

import { host } from 'esengine';

const twoDigits = (n: number) => String(n).padStart(2, '0');

function day(date: Date): string {
    const year = date.getUTCFullYear();
    // The year before 1 is 1 BC.
    return `${date.getUTCMonth() + 1}/${date.getUTCDate()}/${year > 0 ? year : 1 - year}`;
}

function time(date: Date): string {
    const hours = date.getUTCHours();
    return `${hours % 12 || 12}:${twoDigits(date.getUTCMinutes())}:${twoDigits(date.getUTCSeconds())} ${hours < 12 ? 'AM' : 'PM'}`;
}

const dateFormats = { toLocaleDateString: day, toLocaleTimeString: time, toLocaleString: (date: Date) => `${day(date)}, ${time(date)}` };

type Item = { toLocaleString(locales: unknown, options: unknown): string } | null | undefined;

/** goja's does not pass its arguments on to the items. */
function toLocaleString(this: ArrayLike<Item>, locales?: unknown, options?: unknown): string {
    return Array.from(this, (item) => item?.toLocaleString(locales, options)).join();
}

export function followLocales() {
    for (const [name, format] of Object.entries(dateFormats)) {
        Reflect.set(Date.prototype, name, function (this: Date, locales?: unknown, options?: unknown) {
            if (isNaN(this.getTime())) return 'Invalid Date';
            host.checkDateArguments(name, locales, options);
            return format(this);
        });
    }
    for (const prototype of [Array.prototype, Object.getPrototypeOf(Uint8Array.prototype)]) {
        Reflect.set(prototype, 'toLocaleString', toLocaleString);
    }
}
