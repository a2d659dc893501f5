package mirror

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/dop251/goja"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
)

func setUp(t testing.TB) (*Mirror, func(string) goja.Value) {
	vm := goja.New()
	return New(vm, 100, func(ecs.Entity) bool { return false }), func(source string) goja.Value {
		t.Helper()
		v, err := vm.RunString(source)
		if err != nil {
			t.Fatal(err)
		}
		return v
	}
}

func asJSON(v value.Value) string {
	text, _ := v.MarshalJSON()
	return string(text)
}

func TestOddValuesAreExportedWithoutRunningThem(t *testing.T) {
	for source, want := range map[string]string{
		`({a: [1, , undefined], b: null, é: true})`:                                                   `{"a":[1,null,null],"b":null,"é":true}`,
		`new (class { x = 1; get y() { ran = true } })`:                                               `{"x":1}`,
		`({get x() { ran = true; for (;;); }, f() {}})`:                                               `{"x":"[Getter]","f":"[Function]"}`,
		`new Proxy({x: 1}, {get() { ran = true }})`:                                                   `{"x":1}`,
		`o = Proxy.revocable({}, {}); o.revoke(); [o.proxy]`:                                          `[null]`,
		`new Map([[{}, new Set([1])]])`:                                                               `{"$map":[[{},{"$set":[1]}]]}`,
		`[new Uint8Array(2), new Date(0), 5n, Promise.any]`:                                           `[[0,0],"1970-01-01T00:00:00Z","5","[Function]"]`,
		`[new Date(NaN), /a/, new Promise(() => {}), new WeakMap, new Number(1), new ArrayBuffer(1)]`: `[{},{},{},"[Weak collection]",{},"[1 bytes]"]`,
		`o = {}; o.self = [o]; o`:                                                                     `{"self":["[Circular]"]}`,
		`o = []; o[2 ** 24 + 2] = 5; o`:                                                               `{"16777218":5}`,
		`o = [1]; o.length = 4e9; o`:                                                                  `{"0":1}`,
		`o = new Set; o.add(o)`:                                                                       `{"$set":["[Circular]"]}`,
		`o = 0; for (let i = 0; i < 1e4; i++) o = {o}; o`:                                             `"[Too deep]"`,
		`o = 0; for (let i = 0; i < 60; i++) o = [o, o]; o`:                                           `"[Same as 0]"`,
		`o = 'ab'; for (let i = 0; i < 28; i++) o += o; [o]`:                                          `["[Text of 536870912 characters]"]`,
	} {
		m, eval := setUp(t)
		v := eval(source)
		first := m.Export(v, value.Value{})
		if got := asJSON(first); !strings.Contains(got, want) || !m.Export(v, first).Equal(first) {
			t.Errorf("%s gives %.200s, want %s, and the same again", source, got, want)
		}
		if eval(`(() => typeof ran)()`).String() != "undefined" {
			t.Errorf("exporting %s has run it", source)
		}
	}
}

func TestAListThatIsCutHidesNoOtherField(t *testing.T) {
	m, eval := setUp(t)
	exported := m.Export(eval(`({cells: new Uint8Array(5e6), after: {list: [1]}})`), value.Value{})
	cells := exported.Index(0)
	if last := cells.Index(cells.Len() - 1); last.Text() != "[800000 more]" || asJSON(exported.Index(1)) != `{"list":[1]}` {
		t.Errorf("the list ends with %s, and is followed by %s", last, exported.Index(1))
	}
}

func TestASparseArrayIsShownByItsIndices(t *testing.T) {
	m, eval := setUp(t)
	if got := asJSON(m.Export(eval(`o = []; o[2 ** 24] = 5; o`), value.Value{})); got != `{"16777216":5}` {
		t.Errorf("it is shown as %.100s", got)
	}
}

// An export that starts from an earlier one must equal one that starts from nothing.
func TestExportsFollowChanges(t *testing.T) {
	m, eval := setUp(t)
	object, like := eval(`o = {a: 1, list: [1, 2], inner: {b: 2}}`), value.Value{}
	for _, change := range []string{
		"", "o.a++", "o.list.push(3)", "o.list.pop()", "o.inner.c = 1", "delete o.a", "o.a = 2", "delete o.list, o.list = []",
		"o.inner = [2, 1]", "o.inner = new Set([2])", "o.inner.add(3)", "o.inner = {}", "o[2] = o[1] = 0", "o.é = NaN", "o.list = null",
	} {
		eval(change)
		like = m.Export(object, like)
		if want := m.Export(object, value.Value{}); asJSON(like) != asJSON(want) {
			t.Errorf("after %s: %s, want %s", change, asJSON(like), asJSON(want))
		}
		other := eval(`({a: 0, gone: 1, inner: {b: 2}})`)
		before := m.Export(other, value.Value{})
		revised, wrong := m.Revise(other, before, like)
		if wrong != nil || !m.Export(other, value.Value{}).Equal(before) {
			t.Errorf("after %s, revising has changed the original, or failed: %v", change, wrong)
		}
		if !m.Export(revised, value.Value{}).Equal(like) || !m.Export(m.Import(like), value.Value{}).Equal(like) {
			t.Errorf("after %s, %s does not come back", change, asJSON(like))
		}
	}
}

func TestAnUnchangedObjectCostsNoAllocation(t *testing.T) {
	m, eval := setUp(t)
	object := eval(`({hp: 3.5, name: 'imp', home: {x: 1, y: 2}, bag: [1, 2, {k: true}]})`)
	like := m.Export(object, value.Value{})
	if allocations := testing.AllocsPerRun(10, func() { m.Export(object, like) }); allocations > 0 {
		t.Errorf("%v allocations. Has goja changed what hasNames peeks at?", allocations)
	}
}

// Each of these changes lies where the export has a placeholder, or behind one.
func TestNoChangeHidesBehindAPlaceholder(t *testing.T) {
	const rooms = `o = Array.from({length: 300}, (_, id) => ({id})); o.forEach((room, i) => room.next = o[(i + 1) % 300]);`
	for _, c := range [][2]string{
		{`const a = {n: 0}, b = {n: 1}; o = Array.from({length: 3000}, (_, i) => i % 2 ? a : b)`, `o[2000] = a`},
		{rooms, `o[7].next = o[9]`},
		{`o = {a: {b: {}}}; o.a.b.up = o`, `o.a.b.up = o.a`},
		{`const end = {n: 0}; o = end; for (let i = 0; i < 2000; i++) o = {o}`, `end.n++`},
		{`o = new Uint8Array(4.3e6)`, `o[4.25e6] = 1`},
		{`o = ['x'.repeat(2e6)]`, `o[0] = 'y' + o[0].slice(1)`},
		{`const steps = [() => 1, () => 2]; o = [steps[0]]`, `o[0] = steps[1]`},
		{`o = new DataView(new ArrayBuffer(8))`, `o.setUint8(3, 1)`},
	} {
		m, eval := setUp(t)
		eval(c[0])
		hashOf := func(v value.Value) (sum value.Hash) {
			sum.Value(v)
			return sum
		}
		before := m.Export(eval("o"), value.Value{})
		if again := m.Export(eval("o"), value.Value{}); !again.Equal(before) || hashOf(again) != hashOf(before) {
			t.Errorf("%s differs from itself", c[0])
		}
		eval(c[1])
		if after := m.Export(eval("o"), before); after.Equal(before) || hashOf(after) == hashOf(before) {
			t.Errorf("%s is not noticed", c[1])
		}
	}
}

func TestEveryPathThroughAWebLeadsWhereItDoesInTheScript(t *testing.T) {
	for seed := range uint64(20) {
		random := rand.New(rand.NewPCG(seed, 21))
		m, eval := setUp(t)
		eval(`o = Array.from({length: 30}, (_, id) => ({id, links: [], byName: new Map}))`)
		for i := range 30 {
			eval(fmt.Sprintf(`o[%d].links.push(o[%d], o[%d]); o[%[1]d].byName.set('a/b', o[%[4]d])`, i, random.IntN(30), random.IntN(30), random.IntN(30)))
		}
		exported, fields, source := m.Export(eval("o[0]"), value.Value{}), []string{}, "o[0]"
		for range 12 {
			if link := random.IntN(3); link < 2 {
				fields, source = append(fields, "links", strconv.Itoa(link)), fmt.Sprintf("%s.links[%d]", source, link)
			} else {
				fields, source = append(fields, "byName", "a/b"), source+".byName.get('a/b')"
			}
			got, wrong := value.At(exported, append(slices.Clip(fields), "id"))
			if want := eval(source + ".id").ToFloat(); wrong != nil || got.Number() != want {
				t.Fatalf("seed %d: %s.id is %s (%v), want %v", seed, source, got, wrong, want)
			}
		}
	}
}
