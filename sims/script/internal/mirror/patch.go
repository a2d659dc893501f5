package mirror

import (
	"maps"
	"strconv"

	"github.com/dop251/goja"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/peek"
)

// Patch changes v, whose export is old, so that its export is next, and returns it
// or its replacement. It touches only the parts that differ, so the others keep
// their identity, their class and whatever else plain data cannot express.
func (m *Mirror) Patch(v goja.Value, old, next value.Value) goja.Value {
	if v != nil && old.Identical(next) {
		return v
	}
	object := Bare(v)
	kind, oldEntries, wasCollection := m.asCollection(old)
	nextKind, entries, _ := m.asCollection(next)
	switch {
	case old.Kind() != next.Kind():
		return m.Import(next)
	case next.Kind() != value.Object && next.Kind() != value.List:
		return m.patchPrimitive(v, old, next)
	case object == nil, old.Class() != next.Class() && m.prototypeFor(next) != nil:
		return m.Import(next)
	case wasCollection && kind.field == nextKind.field && isCollection(object):
		m.patchCollection(kind, object, oldEntries, entries)
	case wasCollection || old.Kind() == value.List && old.Len() != next.Len():
		return m.Import(next)
	case old.Kind() == value.List:
		m.patchList(object, old, next)
	default:
		m.patchObject(object, old, next)
	}
	return v
}

// patchPrimitive takes text for what it replaces, if that was a Date or a BigInt. An edit
// or an older file cannot say more, nor tell null from undefined.
func (m *Mirror) patchPrimitive(v goja.Value, old, next value.Value) goja.Value {
	switch {
	case next.Origin() != value.Plain || next.Kind() != value.Text && next.Kind() != value.Null:
		return m.Import(next)
	case v != nil && old.Equal(next):
		return v
	}
	return m.Import(next.WithOrigin(old.Origin()))
}

func (m *Mirror) patchList(list *goja.Object, old, next value.Value) {
	for i := range next.Len() {
		if !old.Index(i).Identical(next.Index(i)) {
			m.patchField(list, strconv.Itoa(i), old.Index(i), next.Index(i), false)
		}
	}
}

func (m *Mirror) patchObject(object *goja.Object, old, next value.Value) {
	leftOver := maps.Collect(old.All())
	// From the first field that is out of place, each is moved to the end, so that the order is next's.
	inOrder := true
	for i := range next.Len() {
		name, item := next.Item(i)
		was, existed := leftOver[name]
		delete(leftOver, name)
		inOrder = inOrder && existed
		if inOrder {
			oldName, _ := old.Item(i)
			inOrder = oldName == name
		}
		if !inOrder || !was.Identical(item) {
			m.patchField(object, name, was, item, !inOrder)
		}
	}
	for name := range leftOver {
		_ = object.Delete(name)
	}
}

// patchField leaves alone a field that is frozen or has a getter.
func (m *Mirror) patchField(object *goja.Object, name string, old, next value.Value, moveToEnd bool) {
	var field goja.Value
	if !m.withoutScript(func() { field = object.Get(name) }) {
		return
	}
	field = m.Patch(field, old, next)
	if moveToEnd {
		_ = object.Delete(name)
		define(object, name, field)
	} else {
		m.withoutScript(func() { _ = object.Set(name, field) })
	}
}

func isCollection(object *goja.Object) bool {
	kind := peek.Into(object).Kind()
	return kind == peek.Map || kind == peek.Set
}

// patchCollection gives a Map or a Set the entries of next. Each entry that it has
// already, going by the key or else by the position, is patched and not made anew.
func (m *Mirror) patchCollection(kind collection, object *goja.Object, old, next value.Value) {
	existing := m.entries(kind, object)
	byKey := map[string]int{}
	for i := range old.Len() {
		key, _ := m.split(kind, old.Index(i))
		byKey[keyText(key)] = i
	}
	var entries [][2]goja.Value
	for i := range next.Len() {
		if i == next.Len()-1 && i < len(existing) && old.Len() == next.Len() && old.Index(i).Identical(next.Index(i)) {
			// The last item may be a placeholder for all the entries that were too many to show.
			entries = append(entries, existing[i:]...)
			break
		}
		key, data := m.split(kind, next.Index(i))
		from, found := byKey[keyText(key)]
		if isContainer := key.Kind() == value.Object || key.Kind() == value.List; isContainer || key.Origin() == value.Placeholder {
			from, found = i, old.Len() == next.Len() // two such keys can look alike
		}
		if !found || from >= len(existing) {
			entries = append(entries, [2]goja.Value{m.Import(key), m.Import(data)})
			continue
		}
		oldKey, oldValue := m.split(kind, old.Index(from))
		entries = append(entries, [2]goja.Value{m.Patch(existing[from][0], oldKey, key), m.Patch(existing[from][1], oldValue, data)})
	}
	// These are the built-in methods on a real Map or Set, which cannot fail.
	_, _ = kind.clear(object)
	for _, entry := range entries {
		_, _ = kind.add(object, entry[:]...)
	}
}

// split returns the key and the value of an exported entry. A Set's entries are only keys.
func (m *Mirror) split(kind collection, entry value.Value) (key, data value.Value) {
	if kind.field == m.maps.field && entry.Kind() == value.List && entry.Len() == 2 {
		return entry.Index(0), entry.Index(1)
	}
	return entry, value.Value{}
}

func keyText(key value.Value) string {
	text, _ := key.MarshalJSON()
	return string(text)
}
