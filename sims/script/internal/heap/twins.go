package heap

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/peek"
)

// The modules of the old code have made objects, and so have those of the new. An object's twin
// is the one that the new code has made in its place, such as the class of the same name.
// Twins are found by walking both baselines side by side, and no object has two.

type twins struct {
	old, next *Baseline
	objects   map[*goja.Object]*goja.Object
	symbols   map[*goja.Symbol]*goja.Symbol
	taken     map[*goja.Object]bool
	// Pairs that look alike come first. So if `weapon = WEAPONS.fist` is changed to
	// `weapon = WEAPONS.axe`, the fist is still the twin of the fist.
	alike, edited [][2]*loaded
}

// declare makes two objects twins, whether or not the baselines have them.
func (t *twins) declare(old, next *goja.Object) {
	if t.objects[old] != nil || t.taken[next] {
		return
	}
	t.objects[old], t.taken[next] = next, true
	if was, is := t.old.objects[old], t.next.objects[next]; was != nil && is != nil {
		t.offerParts(was.record, is.record)
	}
}

// offer notes that two values stand in the same place.
func (t *twins) offer(old, next goja.Value) {
	oldSymbol, wasSymbol := old.(*goja.Symbol)
	if newSymbol, isSymbol := next.(*goja.Symbol); wasSymbol && isSymbol && t.symbols[oldSymbol] == nil && oldSymbol.String() == newSymbol.String() {
		t.symbols[oldSymbol] = newSymbol
	}
	was, is := t.old.objects[asObject(old)], t.next.objects[asObject(next)]
	switch {
	case was == nil || is == nil || t.objects[was.object] != nil || t.old.sortOf(was) != t.next.sortOf(is):
	case t.old.looksOf(old) == t.next.looksOf(next):
		t.alike = append(t.alike, [2]*loaded{was, is})
	default:
		t.edited = append(t.edited, [2]*loaded{was, is})
	}
}

// settle decides on all that has been offered, and on what that leads to.
func (t *twins) settle() {
	for len(t.alike)+len(t.edited) > 0 {
		queue := &t.alike
		if len(t.alike) == 0 {
			queue = &t.edited
		}
		pair := (*queue)[0]
		*queue = (*queue)[1:]
		t.declare(pair[0].object, pair[1].object)
	}
}

func (t *twins) offerParts(was, is *record) {
	t.offer(was.prototype, is.prototype)
	switch was.kind {
	case peek.Array, peek.SparseArray:
		t.offerLists(was.elements(), is.elements())
		return
	case peek.Map, peek.Set:
		for old, next := range align(t.old.looksOfKeys(was), t.next.looksOfKeys(is)) {
			if next >= 0 {
				t.offer(was.items[2*old], is.items[2*next])
				t.offer(was.items[2*old+1], is.items[2*next+1])
			}
		}
	case peek.Function:
		for i, name := range was.captured {
			t.offer(was.items[i], is.capture(name))
		}
	default:
		for i := range min(len(was.items), len(is.items)) {
			t.offer(was.items[i], is.items[i])
		}
	}
	byKey := is.propertiesByKey()
	for _, p := range was.properties {
		other := byKey[t.key(p.key)]
		t.offer(p.value, other.value)
		if p.accessors != nil && other.accessors != nil {
			t.offer(p.accessors.getter, other.accessors.getter)
			t.offer(p.accessors.setter, other.accessors.setter)
		}
	}
}

func (t *twins) offerLists(old, next []goja.Value) {
	for i, j := range align(t.old.looksOfAll(old), t.next.looksOfAll(next)) {
		if j >= 0 {
			t.offer(old[i], next[j])
		}
	}
}

func (t *twins) key(k key) key {
	if twin := t.symbols[k.symbol]; twin != nil {
		k.symbol = twin
	}
	return k
}

// align returns, for each item of an old list, its index in the new list or -1. It pairs items that
// look the same, since the source may have put them in another order. An item that has been
// edited looks like no other. It keeps its position, if the list is as long as before.
func align(old, next []string) []int {
	found, unused := slices.Repeat([]int{-1}, len(old)), map[string][]int{}
	used := make([]bool, len(next))
	for j, looks := range next {
		if len(old) == len(next) && old[j] == looks {
			found[j], used[j] = j, true
		} else {
			unused[looks] = append(unused[looks], j)
		}
	}
	for i, looks := range old {
		if others := unused[looks]; found[i] < 0 && len(others) > 0 {
			found[i], used[others[0]], unused[looks] = others[0], true, others[1:]
		}
	}
	for i := range old {
		if found[i] < 0 && len(old) == len(next) && !used[i] {
			found[i] = i
		}
	}
	return found
}

// A sort is what twins must have in common.
type sort struct {
	kind  peek.Kind
	class string
	bytes int
}

func (b *Baseline) sortOf(l *loaded) sort {
	s := sort{kind: l.kind, bytes: len(l.bytes)}
	if l.kind == peek.BufferView && len(l.items) > 0 {
		s.bytes = len(b.objects[asObject(l.items[0])].bytes)
	}
	if name := b.field(b.field(l.prototype, "constructor"), "name"); name != nil && goja.IsString(name) && l.kind != peek.Function {
		s.class = name.String()
	}
	return s
}

// field returns an own property of a loaded object, or nil.
func (b *Baseline) field(of goja.Value, name string) goja.Value {
	if l := b.objects[asObject(of)]; l != nil {
		if i := slices.IndexFunc(l.properties, func(p property) bool { return p.name == name }); i >= 0 {
			return l.properties[i].value
		}
	}
	return nil
}

// looksOf describes a value without going into other objects. It has an object's own
// numbers and texts, and a function's code.
func (b *Baseline) looksOf(v goja.Value) string {
	l := b.objects[asObject(v)]
	if l == nil {
		return glance(v)
	}
	var looks strings.Builder
	fmt.Fprint(&looks, b.sortOf(l), l.length)
	if l.kind == peek.Function {
		looks.WriteString(b.heap.SourceOf(l.object))
	}
	for _, p := range l.properties {
		looks.WriteString(p.name + ":" + glance(p.value) + ",")
	}
	for _, item := range l.items {
		looks.WriteString(glance(item) + ",")
	}
	return looks.String()
}

func glance(v goja.Value) string {
	if v == nil || asObject(v) != nil || isHugeText(v) {
		return "…"
	}
	return v.String()
}

func (b *Baseline) looksOfAll(values []goja.Value) []string {
	all := make([]string, len(values))
	for i, v := range values {
		all[i] = b.looksOf(v)
	}
	return all
}

func (b *Baseline) looksOfKeys(collection *record) (all []string) {
	for entry := range slices.Chunk(collection.items, 2) {
		all = append(all, b.looksOf(entry[0]))
	}
	return all
}

// elements returns what an array holds. That of a frozen or sparse one is among its properties.
func (r *record) elements() []goja.Value {
	elements := slices.Clone(r.items)
	for _, p := range r.properties {
		elements = append(elements, p.value)
	}
	return elements
}

func (r *record) propertiesByKey() map[key]property {
	byKey := make(map[key]property, len(r.properties))
	for _, p := range r.properties {
		byKey[p.key] = p
	}
	return byKey
}

// capture returns the local variable of that name which a function has captured, or nil.
func (r *record) capture(name string) goja.Value {
	if i := slices.Index(r.captured, name); i >= 0 {
		return r.items[i]
	}
	return nil
}
