// goja's toLocaleString is toString, which takes 'en-US' for a radix and throws. Games
// format scores with it, so here it writes numbers as American English does, in any locale.

interface Digits { minimumFractionDigits?: number; maximumFractionDigits?: number }

const grouped = (whole: string) => whole.replace(/\B(?=(\d{3})+$)/g, ',');

function numberText(this: number, _locale?: unknown, digits: Digits = {}): string {
    const fewest = digits.minimumFractionDigits ?? 0;
    const [whole = '', fraction = ''] = this.toFixed(digits.maximumFractionDigits ?? Math.max(3, fewest)).split('.');
    const kept = fraction.slice(0, fewest) + fraction.slice(fewest).replace(/0+$/, '');
    return grouped(whole) + (kept && `.${kept}`);
}

function bigIntText(this: bigint, _locale?: unknown, { minimumFractionDigits = 0 }: Digits = {}): string {
    return grouped(String(this)) + (minimumFractionDigits > 0 ? `.${'0'.repeat(minimumFractionDigits)}` : '');
}

export function groupDigits() {
    Reflect.set(Number.prototype, 'toLocaleString', numberText);
    Reflect.set(BigInt.prototype, 'toLocaleString', bigIntText);
}
