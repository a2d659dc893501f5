const lineWidth = 80;
const gap = ', '.length;

/**
 * Sets the items of a long list in columns, so that the block is roughly square,
 * and returns its lines. It returns parts itself if they are too wide or uneven.
 */
export function inColumns(parts: string[], list: ArrayLike<unknown>, indent: number, maxItems: number): string[] {
    const items = parts.slice(0, maxItems);
    const total = items.reduce((sum, item) => sum + item.length + gap, 0);
    const widest = Math.max(...items.map((item) => item.length)) + gap;
    if (widest * 3 + indent >= lineWidth || (total / widest <= 5 && widest > 8)) return parts;

    const typical = Math.max(widest - 3 - Math.sqrt(widest - total / parts.length), 1);
    const letterShape = 2.5; // how much taller than wide a character is
    const square = Math.round(Math.sqrt(letterShape * typical * items.length) / typical);
    const columns = Math.min(square, Math.floor((lineWidth - indent) / widest), 12);
    if (columns <= 1) return parts;

    const widths = Array.from({ length: columns }, (_, column) =>
        Math.max(0, ...items.filter((_, i) => i % columns === column).map((item) => item.length)));
    const numeric = parts.every((_, i) => typeof list[i] === 'number' || typeof list[i] === 'bigint');
    const lines: string[] = [];
    for (let start = 0; start < items.length; start += columns) {
        const row = items.slice(start, start + columns);
        lines.push(row.map((item, column) => {
            const end = column < row.length - 1 ? ', ' : '';
            if (numeric) return item.padStart(widths[column]) + end;
            return end ? (item + end).padEnd(widths[column] + gap) : item;
        }).join(''));
    }
    return [...lines, ...parts.slice(maxItems)];
}
