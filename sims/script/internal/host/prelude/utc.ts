// goja takes local time from the machine, so a run would not repeat in another time
// zone. Here a script's local time is UTC.

const NativeDate = Date;

const zone = /(\d|\b)(z|gmt|utc?|[ecmp][sd]t|[wce]es?t)\b|:[\d.]+\s*([ap]m\s*)?[+-]\d/i;
const isoDate = /^[+-]?\d{4,6}(-\d\d){0,2}(T.*)?$/;

/** Reads a text that names no time zone as UTC. */
function parse(value: unknown): number {
    const text = String(value);
    const iso = isoDate.exec(text);
    if (zone.test(text) || (iso && !iso[2])) return NativeDate.parse(text);
    return NativeDate.parse(text + (iso ? 'Z' : ' UTC'));
}

function UTCDate(...args: unknown[]): unknown {
    if (!new.target) return String(new NativeDate());
    if (args.length > 1) {
        args = [Reflect.apply(NativeDate.UTC, undefined, args)];
    } else if (typeof args[0] === 'string') {
        args = [parse(args[0])];
    }
    return Reflect.construct(NativeDate, args, new.target);
}

function replace(name: string, method: (date: Date, args: unknown[]) => unknown) {
    Reflect.set(NativeDate.prototype, name, function (this: Date, ...args: unknown[]) {
        return method(this, args);
    });
}

/** The parts of a text such as "Sat, 01 Jan 2000 00:00:00 GMT". */
function partsOf(date: Date) {
    const [weekday, day, month, year, clock] = date.toUTCString().replace(',', '').split(' ');
    return { date: `${weekday} ${month} ${day} ${year}`, time: `${clock} GMT+0000 (UTC)` };
}

type Parts = ReturnType<typeof partsOf>;

const formats: Record<string, (parts: Parts) => string> = {
    toString: ({ date, time }: Parts) => `${date} ${time}`,
    toDateString: ({ date }) => date,
    toTimeString: ({ time }) => time,
};

export function useUTC() {
    for (const name of Object.getOwnPropertyNames(NativeDate.prototype).filter((name) => /^[gs]etUTC/.test(name))) {
        const inUTC = Reflect.get(NativeDate.prototype, name);
        replace(name.replace('UTC', ''), (date, args) => Reflect.apply(inUTC, date, args));
    }
    // These two old methods count years from 1900, and have no twin in UTC.
    replace('getYear', (date) => date.getUTCFullYear() - 1900);
    replace('setYear', (date, [year]) => date.setUTCFullYear(new NativeDate(NativeDate.UTC(Number(year))).getUTCFullYear()));
    replace('getTimezoneOffset', (date) => (isNaN(date.getTime()) ? NaN : 0));
    for (const [name, format] of Object.entries(formats)) {
        replace(name, (date) => (isNaN(date.getTime()) ? 'Invalid Date' : format(partsOf(date))));
    }
    UTCDate.prototype = NativeDate.prototype;
    UTCDate.prototype.constructor = UTCDate;
    Object.defineProperties(UTCDate, { name: { value: 'Date' }, parse: { value: parse, writable: true, configurable: true } });
    Reflect.set(globalThis, 'Date', Object.setPrototypeOf(UTCDate, NativeDate));
}
