import { host } from 'esengine';
import { inspect, showNumber } from './inspect';

const isObject = (value: unknown): value is object => typeof value === 'object' && value !== null;

const hasOwnWords = (value: object) =>
    typeof value.toString === 'function' && !String(value.toString).includes('[native code]');

const asNumber = (convert: (value: unknown) => number) => (value: unknown) =>
    typeof value === 'bigint' ? `${value}n` : typeof value === 'symbol' ? 'NaN' : showNumber(convert(value));

function asJSON(value: unknown): string {
    try {
        return String(JSON.stringify(value));
    } catch {
        return '[Circular]';
    }
}

const placeholders: Record<string, (value: unknown) => string> = {
    s: (value) => typeof value === 'string' || typeof value === 'function' || (isObject(value) && hasOwnWords(value))
        ? String(value)
        : inspect(value, { depth: 0 }),
    d: asNumber(Number),
    i: asNumber((value) => parseInt(String(value))),
    f: asNumber((value) => parseFloat(String(value))),
    j: asJSON,
    o: (value) => inspect(value, { depth: 4 }),
    O: (value) => inspect(value),
    c: () => '',
};

/** Joins the arguments of console.log as Node does. */
function format(args: unknown[]): string {
    const first = args[0];
    let used = 0;
    const parts: string[] = [];
    if (typeof first === 'string') {
        if (args.length === 1) return first;
        used = 1;
        parts.push(!first.includes('%') ? first : first.replace(/%([sdifjoOc%])/g, (whole, letter: string) =>
            letter === '%' ? '%' : used < args.length ? placeholders[letter](args[used++]) : whole));
    }
    for (const arg of args.slice(used)) parts.push(typeof arg === 'string' ? arg : inspect(arg));
    return parts.join(' ');
}

let indent = '';
const printer = (isWarning: boolean) => (...args: unknown[]) => {
    const text = format(args);
    host.print(indent ? indent + text.replaceAll('\n', `\n${indent}`) : text, isWarning);
};
const log = printer(false);
const warn = printer(true);

function group(...args: unknown[]) {
    if (args.length > 0) log(...args);
    indent += '  ';
}

function table(data: unknown) {
    if (!isObject(data)) return log(data);
    const cell = (value: unknown) => inspect(value, { depth: 0, width: Infinity });
    const rows = Object.entries(data).map(([index, row]) => new Map([
        ['(index)', index],
        ...Object.entries(isObject(row) ? row : { Values: row }).map(([key, value]) => [key, cell(value)] as const),
    ]));
    const heads = [...new Set(['(index)', ...rows.flatMap((row) => [...row.keys()])])];
    const widths = heads.map((head) => Math.max(head.length, ...rows.map((row) => row.get(head)?.length ?? 0)));
    const line = (cells: string[]) => `│ ${cells.map((text, i) => text.padEnd(widths[i])).join(' │ ')} │`;
    const rule = (ends: string) => ends[0] + widths.map((width) => '─'.repeat(width + 2)).join(ends[1]) + ends[2];
    const body = rows.map((row) => line(heads.map((head) => row.get(head) ?? '')));
    log([rule('┌┬┐'), line(heads), rule('├┼┤'), ...body, rule('└┴┘')].join('\n'));
}

const counts = new Map<string, number>();
const started = new Map<string, number>();
const timeLog = (label = 'default') => log(`${label}: ${Math.round(host.now() - (started.get(label) ?? host.now()))}ms`);

export const console = {
    log, info: log, debug: log, warn, error: warn, trace: warn,
    group, groupCollapsed: group, table, timeLog, timeEnd: timeLog,
    groupEnd: () => void (indent = indent.slice(2)),
    dir: (value: unknown, options?: { depth?: number | null }) =>
        log(inspect(value, { depth: options?.depth === null ? Infinity : options?.depth })),
    assert(holds: unknown, ...args: unknown[]) {
        if (!holds) warn(args.length > 0 ? `Assertion failed: ${format(args)}` : 'Assertion failed');
    },
    count(label = 'default') {
        counts.set(label, (counts.get(label) ?? 0) + 1);
        log(`${label}: ${counts.get(label)}`);
    },
    countReset: (label = 'default') => void counts.delete(label),
    time: (label = 'default') => void started.set(label, host.now()),
    clear() {},
};
