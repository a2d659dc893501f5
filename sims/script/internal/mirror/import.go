package mirror

import (
	"github.com/dop251/goja"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
)

// Import returns plain data as a new JavaScript value.
func (m *Mirror) Import(v inspect.Value) goja.Value {
	switch v.Kind() {
	case inspect.Bool:
		return m.vm.ToValue(v.Bool())
	case inspect.Number, inspect.Entity:
		return m.vm.ToValue(v.Number())
	case inspect.Text:
		return m.vm.ToValue(v.Text())
	case inspect.List:
		items := make([]any, v.Len())
		for i := range items {
			_, item := v.Item(i)
			items[i] = m.Import(item)
		}
		return m.vm.NewArray(items...)
	case inspect.Object:
		return m.importObject(v)
	}
	return goja.Null()
}

func (m *Mirror) importObject(v inspect.Value) goja.Value {
	if kind, entries, ok := m.asCollection(v); ok {
		if made, err := m.vm.New(kind.constructor, m.Import(entries)); err == nil {
			return made
		}
	}
	object := m.vm.NewObject()
	for name, item := range v.All() {
		// Defining, unlike setting, takes "__proto__" for a name like any other.
		_ = object.DefineDataProperty(name, m.Import(item), goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_TRUE)
	}
	return object
}

func (m *Mirror) asCollection(v inspect.Value) (collection, inspect.Value, bool) {
	for _, kind := range [...]collection{m.maps, m.sets} {
		if entries, ok := v.Field(kind.field); ok && v.Len() == 1 && entries.Kind() == inspect.List {
			return kind, entries, true
		}
	}
	return collection{}, inspect.Value{}, false
}

// Patch changes v, whose export is old, so that its export is next, and returns it
// or its replacement. It touches only the parts that differ, so the others keep
// their identity, their class and whatever else plain data cannot express.
func (m *Mirror) Patch(v goja.Value, old, next inspect.Value) goja.Value {
	if v != nil && old.Equal(next) {
		return v
	}
	object := Bare(v)
	_, _, isCollection := m.asCollection(old)
	inPlace := object != nil && old.Kind() == next.Kind() && !isCollection &&
		(next.Kind() == inspect.Object || next.Kind() == inspect.List && old.Len() == next.Len())
	if !inPlace {
		return m.Import(next)
	}
	before := make(map[string]inspect.Value, old.Len())
	for name, item := range old.All() {
		before[name] = item
	}
	// From the first field that is out of place, each is set anew, so that the order is next's.
	ordered := true
	for i := range next.Len() {
		name, item := next.Item(i)
		was, existed := before[name]
		delete(before, name)
		if ordered = ordered && existed; ordered {
			oldName, _ := old.Item(i)
			ordered = oldName == name
		}
		if !ordered || !was.Equal(item) {
			m.patchPart(object, name, was, item, !ordered)
		}
	}
	for name := range before {
		_ = object.Delete(name)
	}
	return v
}

// patchPart leaves alone a part that is frozen or has a getter.
func (m *Mirror) patchPart(object *goja.Object, name string, old, next inspect.Value, toEnd bool) {
	var part goja.Value
	if !m.quietly(func() { part = object.Get(name) }) {
		return
	}
	part = m.Patch(part, old, next)
	if toEnd {
		_ = object.Delete(name)
		_ = object.DefineDataProperty(name, part, goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_TRUE)
	} else {
		m.quietly(func() { _ = object.Set(name, part) })
	}
}
