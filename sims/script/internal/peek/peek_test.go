package peek

import (
	"testing"

	"github.com/dop251/goja"
)

func into(t *testing.T, source string) Object {
	t.Helper()
	v, err := goja.New().RunString("(" + source + ")")
	if err != nil {
		t.Fatal(err)
	}
	return Into(v.(*goja.Object))
}

func TestKinds(t *testing.T) {
	for want, sources := range map[Kind][]string{
		Ordinary: {"{}", "new class {}"}, Array: {"[1]"}, SparseArray: {"a = [], a[1e6] = 1, a"}, Map: {"new Map"}, Set: {"new Set"},
		Date: {"new Date"}, ArrayBuffer: {"new ArrayBuffer(1)"}, BufferView: {"new Uint8Array", "new DataView(new ArrayBuffer(1))"},
		Promise: {"Promise.resolve()"}, Proxy: {"new Proxy({}, {})"}, NativeFunction: {"Math.sin"}, BoundFunction: {"Math.sin.bind()"},
		Exotic:    {"Math", "Object", "Array.prototype", "RegExp.prototype", "/a/", "new Error", "new Number(1)", "new String('a')"},
		Function:  {"function () {}", "async () => {}", "class {}", "{ *m() {} }.m"},
		Generator: {"(function* () {})()"}, Iterator: {"[].keys()", "new Map().keys()"}, WeakCollection: {"new WeakMap", "new WeakSet"},
	} {
		for _, source := range sources {
			if got := into(t, source).Kind(); got != want {
				t.Errorf("%s is of kind %d, want %d", source, got, want)
			}
		}
	}
}

func TestFacts(t *testing.T) {
	plainElements := func(o Object) bool {
		count, plain := o.Elements()
		return count == 2 && plain
	}
	hasFlags := func(want Flags) func(Object) bool {
		return func(o Object) bool {
			flags, ok := o.Flags("a")
			return ok && flags == want
		}
	}
	for _, c := range []struct {
		fact    func(Object) bool
		yes, no string
	}{
		{Object.Extensible, "[]", "Object.preventExtensions([])"},
		{Object.HasPrivateFields, "new class { #a }", "new class { a }"},
		{Object.HasPrivateFields, "class { static #a }", "class { #a }"},
		{Object.HasSymbols, "{[Symbol()]: 1}", "{a: 1}"},
		{Object.HasOnlyPlainProperties, "{a: 1, b: {}}", "{a: 1, get b() {}}"},
		{Object.HasOnlyPlainProperties, "{}", "Object.defineProperty({a: 1}, 'a', {enumerable: false})"},
		{hasFlags(Flags{true, true, true}), "{a: 1}", "{get a() {}}"},
		{hasFlags(Flags{Writable: true}), "Object.defineProperty({}, 'a', {writable: true})", "{}"},
		{hasFlags(Flags{Enumerable: true}), "Object.freeze({a: 1})", "Object.seal({a: 1})"},
		{plainElements, "[1, 2]", "Object.defineProperty([1, 2], 0, {writable: false})"},
		{func(o Object) bool { return o.Names().Len() == 2 && o.Names().At(1) == "é" }, "{a: 1, é: 2}", "{é: 1, a: 2}"},
	} {
		if !c.fact(into(t, c.yes)) || c.fact(into(t, c.no)) {
			t.Errorf("%s and %s are not told apart", c.yes, c.no)
		}
	}
}
