// goja's toLocaleString is toString, which takes 'en-US' for a radix and throws. Games
// format scores with it, so here it writes numbers as American English does, in any locale.

interface Digits { minimumFractionDigits?: number; maximumFractionDigits?: number }

function toLocaleString(this: number, _locale?: unknown, digits: Digits = {}): string {
    const fewest = digits.minimumFractionDigits ?? 0;
    const [whole = '', fraction = ''] = this.toFixed(digits.maximumFractionDigits ?? Math.max(3, fewest)).split('.');
    const kept = fraction.slice(0, fewest) + fraction.slice(fewest).replace(/0+$/, '');
    return whole.replace(/\B(?=(\d{3})+$)/g, ',') + (kept && `.${kept}`);
}

export function groupDigits() {
    Reflect.set(Number.prototype, 'toLocaleString', toLocaleString);
}
