// console.out is what Node 20 prints for this program.
class P {
  constructor() {
    this.x = 1;
    this.y = { z: { w: { v: 1 } } };
  }
}
class Q extends P {
}
const c = { n: 1 };
c.self = c;
console.log(1, -0, 1e21, 1e-7, NaN, 10n, true, null, void 0, Symbol("a"), "s");
console.log({ a: 1, "b-c": "x", $d: [1, [2, [3, [4]]]], f() {
}, g: () => 1, s: "it's", t: "a\nb" });
console.log(new P(), new Q(), P, Q, [], {}, new Map(), new Set(), Object.create(null), c);
console.log(new Map([["a", { b: 1 }], [{}, [1]]]), new Set([1, "a"]), new Date(0), /a/g, new Float32Array(3), [1, , , 4], [void 0, null]);
console.log(Array.from({ length: 30 }, (_, i) => i * 7));
console.log(Array.from({ length: 120 }, (_, i) => i));
console.log("abcdefghij".split(""));
console.log([1, 2, 3, 4, 5, 6, 7]);
console.log(Array.from({ length: 8 }, (_, i) => ({ x: i, y: i })));
console.log(Array.from({ length: 9 }, (_, i) => "word".repeat(i % 3 + 1)));
console.log({ position: { x: 0, y: 0, z: 0 }, rotation: { x: 0, y: 0, z: 0, w: 1 }, scale: { x: 1, y: 1, z: 1 } });
console.log({ a: { b: { c: 1 } } }, { a: { b: { c: { d: 1 } } } }, [[1, 2], [3, 4]], { a: { b: { c: {} } } });
console.log("%s is %d and %i %f %j %O %% %c.", { a: { b: 1 } }, "4.5", 4.7, "2.5x", { a: 1 }, [1], "css", "extra", { q: 1 });
console.log("100%");
console.log("%s %s", "a");
console.log("%%");
console.log();
console.log("");
console.log("%s", 5n, -0);
console.log({ get a() {
  return 1;
}, set b(v) {
}, [Symbol("k")]: 1 }, async function foo() {
}, function* g() {
}, new Number(3));
console.log({ long: "x".repeat(70), b: 1 });
console.log({ a: "x".repeat(30), b: "y".repeat(27) });
console.log({ a: "x".repeat(30), b: "y".repeat(25) });
console.log({ a: "x".repeat(30), b: "y".repeat(23) });
console.log({ a: "x".repeat(30), b: "y".repeat(21) });
console.log([0.1 + 0.2, 1 / 3], ["é", "日本"], Object.assign([1], { k: 2 }), [new Map([[1, 2]])], [[[[new Map([[1, 2]]), new P()]]]]);
console.table([{ a: 1, b: "x" }, { a: 22 }]);
console.group("g");
console.log({ a: 1 }, "x\ny");
console.groupEnd();
console.count();
console.count();
console.log([1.5, 2.25, 3, 4, 5, 6, 7, 8].map((x) => x * 1.1));
