package heap

import (
	"errors"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/dop251/goja"

	"github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/bundle"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/folder"
)

// A subject is a script that makes a value, o, and has code that changes it and code that looks at it.
type subject struct {
	t    *testing.T
	vm   *goja.Runtime
	heap *Heap
}

func start(t *testing.T, setUp, change, look string) subject {
	t.Helper()
	source := "let o: any;" + setUp + "; Object.assign(globalThis, {o, change() {" + change + "}, look: () => JSON.stringify([" + look + "])})"
	program, err := bundle.Compile(folder.New(fstest.MapFS{"main.ts": {Data: []byte(source)}}), "main.ts", bundle.Options{})
	if err != nil {
		t.Fatal(err)
	}
	vm := goja.New()
	s := subject{t, vm, New(vm, nil)}
	instance := program.In(vm)
	s.heap.Include(instance)
	if _, err := instance.Start(goja.Undefined(), bundle.RowLoops{}); err != nil {
		t.Fatal(err)
	}
	return s
}

func (s subject) call(function string) string {
	s.t.Helper()
	result, err := s.vm.RunString(function + "()")
	if err != nil {
		s.t.Fatal(err)
	}
	return result.String()
}

func (s subject) save() (*Image, error) {
	saver := s.heap.Begin()
	err := saver.Add(s.vm.Get("o"))
	return saver.Finish(), err
}

func TestEveryKindOfChangeIsUndoneAndDoneAgain(t *testing.T) {
	for _, c := range [][3]string{
		{`o = {a: 1, b: 2, é: 3}`, `delete o.a; o.b = 'ü'; o.a = o[7] = 0`, `o`},
		{`o = {z: 0}`, `o.z = -0`, `Object.is(o.z, 0)`},
		{`const shared = {n: 1}; o = {a: shared, b: shared}; o.self = o`, `o.a = {n: 1}; o.b.n++`, `o.a === o.b, o.b.n, o.self === o`},
		{`o = [1, , 3, 4]`, `o[1] = 2; delete o[0]; o.pop(); o.extra = 1`, `o, Object.keys(o)`},
		{`o = [1, 2]`, `o[1e6] = 1; o[0] = 5`, `o.length, Object.entries(o)`},
		{`o = []; o[1e6] = 1`, `o.length = 0; o.push(1)`, `o.length, Object.entries(o)`},
		{`o = new Array(5)`, `o.length = 2`, `o.length, Object.keys(o)`},
		{`o = new Map([[1, {n: 1}], [2, {n: 2}]])`, `const v = o.get(1); o.delete(1); o.set(1, v); v.n++`, `[...o]`},
		{`o = new (class extends Set { add(x) { return super.add(x * 2) } })([1])`, `o.add(5)`, `[...o]`},
		{`o = new Date(5)`, `o.setTime(NaN)`, `o`},
		{`o = new Float32Array(new ArrayBuffer(16), 4)`, `o[1] = 2.5; o.name = 'a'`, `[...o], o.name`},
		{`o = new DataView(new ArrayBuffer(2))`, `o.setInt8(1, 3)`, `o.getInt8(1)`},
		{`o = /a/g`, `o.test('aa')`, `o.lastIndex`},
		{`o = new Error('a')`, `o.message = 'b'`, `o.message`},
		{`o = Promise.resolve({n: 1}); let seen; o.then(v => seen = v)`, `seen.n++`, `seen`},
		{`const key = Symbol(); o = {[key]: 1}`, `o[key]++`, `o[key]`},
		{`o = {get a() { throw 1 }, b: 1}`, `Object.defineProperty(o, 'b', {enumerable: false}); delete o.a`, `Object.keys(o)`},
		{`o = Object.freeze({list: Object.freeze([{n: 1}])})`, `o.list[0].n++`, `o`},
		{`class A { static made = 0; f() { return 1 } } class B {} o = new A()`, `A.made++; A.prototype.f = () => 2`, `A.made, o.f()`},
		{`o = function () {}`, `o.calls = 1`, `o.calls`},
		{`o = {}`, `Object.setPrototypeOf(o, Array.prototype)`, `o instanceof Array`},
		{`o = new Proxy({n: 1}, {sets: 0, set(t, k, v) { this.sets++; t[k] = v; return true }, get(t, k) { return [t[k], this.sets] }})`, `o.n = 2`, `o.n`},

		{`o = (() => { let n = 0; return (by = 1) => n += by })()`, `o()`, `o(0)`},
		{`o = ((list) => ({add({x}, [y], ...z) { list.push(x) }, get all() { return list }}))([])`, `o.add({x: 1}, [])`, `o.all`},
		{`o = []; for (let i = 0; i < 2; i++) o.push((by) => i += by)`, `o[1](5)`, `o[0](0), o[1](0)`},
		{`o = new (class { n = 0; add = (by) => this.n += by })().add`, `o(1)`, `o(0)`},
		{`o = (class A { static n = 0; static add(by) { return A.n += by } }).add`, `o(1)`, `o(0)`},
		{`let seen = 0; o = (() => { let n = 0; return async (by) => { seen = n += by } })()`, `o(1)`, `(o(0), seen)`},
		{`o = (() => { let n = 0; return (code) => eval(code) })()`, `o('n++')`, `o('n')`},
		{`class V { n = 0; *each() { yield new V() } } o = new V()`, `o.n++`, `o`},
	} {
		s := start(t, c[0], c[1], c[2])
		var images []*Image
		var looks []string
		for range 2 {
			looks = append(looks, s.call("look"))
			image, err := s.save()
			if err != nil {
				t.Fatalf("%s: %v", c[0], err)
			}
			if again := s.call("look"); again != looks[len(images)] {
				t.Errorf("%s: saving has changed %s to %s", c[0], looks[len(images)], again)
			}
			images = append(images, image)
			s.call("change")
		}
		if looks[0] == looks[1] {
			t.Errorf("%s: the test does not see the change", c[0])
		}
		for _, i := range []int{0, 1, 0} {
			if err := images[i].Restore(); err != nil || s.call("look") != looks[i] {
				t.Errorf("%s: image %d gives %s, %v, want %s", c[0], i, s.call("look"), err, looks[i])
			}
		}
	}
}

func TestWhatCannotBeSavedIsNamed(t *testing.T) {
	for setUp, want := range map[string]string{
		`o = [(function* () {})()]`:                                "a generator",
		`o = new Map([[1, [1].values()]])`:                         "an iterator",
		`o = {seen: new WeakSet()}`:                                "a WeakMap or a WeakSet",
		`o = new (class { #n = 0 })()`:                             "#private fields",
		`o = new Promise(() => {})`:                                "has not settled",
		`new Promise((resolve) => o = resolve)`:                    "the callback of a promise",
		`o = Math.abs.bind(null)`:                                  "made with bind",
		`o = new Function('return 1')`:                             "made from text",
		`o = {['\ud800']: 1}`:                                      "not valid Unicode",
		`o = ((n) => function* () { yield n++ })(0)`:               "main.ts:1, which uses the local variable n",
		`o = ((made) => class { id = made++ })(0)`:                 "the local variable made",
		`o = ((n) => ({a: {b}}) => n++)(0)`:                        "the local variable n",
		`o = ((steps) => () => steps.next())((function* () {})())`: "a generator",
	} {
		if _, err := start(t, setUp, "", "").save(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %q", setUp, err, want)
		}
	}
}

func TestFreezingCannotBeUndone(t *testing.T) {
	for _, change := range []string{`Object.freeze(o)`, `Object.preventExtensions(o)`, `Object.defineProperty(o, 'b', {value: 1})`} {
		s := start(t, `o = {a: 1}`, change, "")
		image, _ := s.save()
		s.call("change")
		if err := image.Restore(); !errors.Is(err, ErrIrreversible) {
			t.Errorf("after %s, a restore gives %v", change, err)
		}
	}
}

func TestImagesShareWhatIsUnchanged(t *testing.T) {
	s := start(t, `o = {n: 0, table: Array.from({length: 10000}, (_, i) => i)}`, `o.n++`, "")
	first, _ := s.save()
	s.call("change")
	second, _ := s.save()
	whole, added := first.Hold(1), second.Hold(1)
	if whole < 10000*itemSize || added > whole/100 {
		t.Errorf("the first image takes %d bytes, and the second %d more", whole, added)
	}
	if left := whole + added + first.Hold(-1) + second.Hold(-1); left != 0 {
		t.Errorf("%d bytes are left after both were released", left)
	}
}
