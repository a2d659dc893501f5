// Writes any value as Node's console does, so that a program logs the same here.

import { host } from 'esengine';
import { inColumns } from './columns';

const maxItems = 100;
const maxLetters = 10_000;

interface Walk {
    /** How many levels of objects are opened, and how long a line may be. */
    depth: number;
    width: number;
    indent: number;
    ancestors: object[];
    /** The objects that something inside them refers back to. */
    circular: object[];
    /** The level of the object that was opened last. */
    latest: number;
}

export function inspect(value: unknown, { depth = 2, width = 80 }: { depth?: number; width?: number } = {}): string {
    return show(value, { depth, width, indent: 0, ancestors: [], circular: [], latest: 0 });
}

export const showNumber = (n: number) => (Object.is(n, -0) ? '-0' : String(n));

const more = (count: number, what: string) => `... ${count} more ${what}${count > 1 ? 's' : ''}`;

const escapes: Record<string, string> = { '\n': '\\n', '\t': '\\t', '\r': '\\r', '\b': '\\b', '\f': '\\f', '\\': '\\\\' };

function quote(text: string): string {
    const mark = ["'", '"', '`'].find((candidate) => !text.includes(candidate)) ?? "'";
    const escaped = text.replace(/[\x00-\x1f\x7f-\x9f\\]/g, (letter) =>
        escapes[letter] ?? `\\x${letter.charCodeAt(0).toString(16).toUpperCase().padStart(2, '0')}`);
    return mark + escaped.replaceAll(mark, `\\${mark}`) + mark;
}

function showText(whole: string, walk: Walk): string {
    const text = whole.slice(0, maxLetters);
    const long = text.length > 16 && text.length > walk.width - walk.indent - 4;
    const lines = long ? text.match(/[^\n]*\n|[^\n]+/g)! : [text];
    const rest = whole.length > maxLetters ? more(whole.length - maxLetters, 'character') : '';
    return lines.map(quote).join(` +\n${' '.repeat(walk.indent + 2)}`) + rest;
}

function show(value: unknown, walk: Walk): string {
    if (typeof value === 'string') return showText(value, walk);
    if (typeof value === 'number') return showNumber(value);
    if (typeof value === 'bigint') return `${value}n`;
    if (value === null || (typeof value !== 'object' && typeof value !== 'function')) return String(value);

    const label = host.label(value);
    if (label) return `[${label}]`;
    if (walk.ancestors.includes(value)) {
        if (!walk.circular.includes(value)) walk.circular.push(value);
        return `[Circular *${walk.circular.indexOf(value) + 1}]`;
    }
    const text = showObject(value, walk);
    return walk.circular.includes(value) ? `<ref *${walk.circular.indexOf(value) + 1}> ${text}` : text;
}

function showInner(value: unknown, walk: Walk): string {
    walk.indent += 2;
    const text = show(value, walk);
    walk.indent -= 2;
    return text;
}

/** What stands for an object that has no parts but the fields that a script has added. */
function headline(value: object): string | undefined {
    if (typeof value === 'function') {
        if (!/^class\b/.test(Function.prototype.toString.call(value))) {
            return `[${value.constructor?.name ?? 'Function'}${value.name ? `: ${value.name}` : ' (anonymous)'}]`;
        }
        const base = Object.getPrototypeOf(value).name;
        return `[class ${value.name || '(anonymous)'}${base ? ` extends ${base}` : ''}]`;
    }
    if (value instanceof Error || value instanceof RegExp) return String(value);
    if (value instanceof Date) return isNaN(value.getTime()) ? 'Invalid Date' : value.toISOString();
    if (value instanceof Number || value instanceof Boolean) return `[${value.constructor.name}: ${value}]`;
    return undefined;
}

function asList(value: object): ArrayLike<unknown> | undefined {
    return Array.isArray(value) || (ArrayBuffer.isView(value) && 'length' in value) ? (value as ArrayLike<unknown>) : undefined;
}

function showObject(value: object, walk: Walk): string {
    const list = asList(value);
    const collection = value instanceof Map || value instanceof Set ? value : undefined;
    const names = list && list.length > 10 * maxItems ? [] : Object.keys(value).filter((key) => !list || !/^\d+$/.test(key));
    const keys = [...names, ...Object.getOwnPropertySymbols(value).filter((key) => ({}).propertyIsEnumerable.call(value, key))];
    const head = headline(value);
    if (head !== undefined && keys.length === 0) return head;

    const prototype = Object.getPrototypeOf(value);
    const type: string = prototype === null ? '[Object: null prototype]' : prototype.constructor?.name || 'Object';
    const size = list?.length ?? collection?.size;
    const title = head ?? (type === 'Object' || type === 'Array' ? '' : size === undefined ? type : `${type}(${size})`);
    const open = (title && `${title} `) + (list ? '[' : '{');
    const close = list ? ']' : '}';
    if (keys.length === 0 && !size) return open + close;

    const level = walk.ancestors.length;
    if (level > walk.depth) return prototype === null ? type : `[${type}]`;
    walk.ancestors.push(value);
    walk.latest = level;
    const parts = list ? showItems(list, walk) : collection ? showEntries(collection, walk) : [];
    for (const key of keys) parts.push(`${showKey(key)}: ${showProperty(value, key, walk)}`);
    walk.ancestors.pop();

    const lines = list && parts.length > 6 && walk.width < Infinity ? inColumns(parts, list, walk.indent, maxItems) : parts;
    const length = parts.reduce((sum, part) => sum + part.length, 2 * parts.length + walk.indent + open.length + 10);
    const fits = lines === parts && walk.latest - level < 3 && length <= walk.width && !parts.some((part) => part.includes('\n'));
    if (fits) return `${open} ${parts.join(', ')} ${close}`;
    const newLine = `\n${' '.repeat(walk.indent)}`;
    return `${open}${newLine}  ${lines.join(`,${newLine}  `)}${newLine}${close}`;
}

function showKey(key: string | symbol): string {
    return typeof key === 'symbol' ? `[${String(key)}]` : /^[a-zA-Z_]\w*$/.test(key) ? key : quote(key);
}

function showProperty(owner: object, key: PropertyKey, walk: Walk): string {
    const { get, set, value } = Object.getOwnPropertyDescriptor(owner, key) ?? {};
    return get || set ? `[${[get && 'Getter', set && 'Setter'].filter(Boolean).join('/')}]` : showInner(value, walk);
}

function showItems(list: ArrayLike<unknown>, walk: Walk): string[] {
    const parts: string[] = [];
    let i = 0;
    while (i < list.length && parts.length < maxItems) {
        if (i in list) {
            parts.push(showInner(list[i++], walk));
            continue;
        }
        const next = Object.keys(list).map(Number).find((index) => index > i) ?? list.length;
        parts.push(`<${next - i} empty item${next - i > 1 ? 's' : ''}>`);
        i = next;
    }
    return i < list.length ? [...parts, more(list.length - i, 'item')] : parts;
}

function showEntries(collection: Map<unknown, unknown> | Set<unknown>, walk: Walk): string[] {
    const parts: string[] = [];
    for (const [key, item] of collection.entries()) {
        if (parts.length === maxItems) return [...parts, more(collection.size - maxItems, 'item')];
        parts.push(collection instanceof Set ? showInner(item, walk) : `${showInner(key, walk)} => ${showInner(item, walk)}`);
    }
    return parts;
}
