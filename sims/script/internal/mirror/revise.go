package mirror

import (
	"fmt"
	"maps"

	"github.com/dop251/goja"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/peek"
)

// Revise returns a changed copy of v. old is the export of v, and next is to be that of the copy.
// It changes no object, since others may share it. An object that differs is copied with its class.
// All other parts are used as they are, so functions and the like are kept.
func (m *Mirror) Revise(v goja.Value, old, next value.Value) (goja.Value, *value.FieldError) {
	object := Bare(v)
	switch {
	case v != nil && (old.Identical(next) || next.IsLabelOf(old)):
		return v, nil
	case old.Kind() != next.Kind():
		return m.Import(next), nil
	case next.Kind() != value.Object && next.Kind() != value.List:
		return m.revisePrimitive(v, old, next), nil
	case object == nil:
		return m.Import(next), nil
	case isMapOrSet(object):
		return m.reviseCollection(object, old, next)
	case next.Kind() == value.List:
		return m.reviseList(object, old, next)
	}
	return m.reviseObject(object, old, next)
}

// revisePrimitive turns text into a Date or a BigInt, if it replaces one. An edit or an older
// file has only text for those two, and only null for undefined.
func (m *Mirror) revisePrimitive(v goja.Value, old, next value.Value) goja.Value {
	switch {
	case old.IsPlaceholder() || next.Origin() != value.Plain || next.Kind() != value.Text && next.Kind() != value.Null:
		return m.Import(next)
	case v != nil && old.Equal(next):
		return v
	}
	return m.Import(next.WithOrigin(old.Origin()))
}

// reviseList pairs items by position only if the length stays. Otherwise they are made anew.
func (m *Mirror) reviseList(list *goja.Object, old, next value.Value) (goja.Value, *value.FieldError) {
	if m.lengthOf(list) > old.Len() && old.Len() == next.Len() {
		return nil, &value.FieldError{Problem: "is too long to be copied. Name its items one by one"}
	}
	revised := m.emptyListLike(list, next.Len())
	for name, item := range next.All() {
		was, wasShown := goja.Value(nil), value.Value{}
		if old.Len() == next.Len() {
			was = m.Field(list, name)
			wasShown, _ = old.Field(name)
		}
		made, err := m.Revise(was, wasShown, item)
		if err == nil {
			err = m.assign(revised, name, made)
		}
		if err != nil {
			return nil, err.Under(name)
		}
	}
	return m.finishCopy(revised, list), nil
}

func (m *Mirror) emptyListLike(list *goja.Object, length int) *goja.Object {
	if peek.Into(list).Kind() == peek.BufferView {
		// The tag names the built-in kind, also for a subclass.
		if typed, err := m.vm.New(m.vm.Get(list.GetSymbol(goja.SymToStringTag).String()), m.vm.ToValue(length)); err == nil {
			return typed
		}
	}
	return m.vm.NewArray()
}

func (m *Mirror) reviseObject(object *goja.Object, old, next value.Value) (goja.Value, *value.FieldError) {
	revised, err := m.copyObject(object)
	if err != nil {
		return nil, err
	}
	leftOver := maps.Collect(old.All())
	// From the first field that is out of place, each is moved to the end, so that the order is next's.
	inOrder := true
	for i := range next.Len() {
		name, item := next.Item(i)
		was, existed := leftOver[name]
		delete(leftOver, name)
		inOrder = inOrder && i < old.Len() && old.Names()[i] == name
		if was.Identical(getter) {
			continue
		}
		var field goja.Value
		if existed {
			field = revised.Get(name)
		}
		if field, err = m.Revise(field, was, item); err != nil {
			return nil, err.Under(name)
		}
		if !inOrder {
			_ = revised.Delete(name)
		}
		define(revised, name, field)
	}
	for name := range leftOver {
		_ = revised.Delete(name) // every field of the copy can be deleted
	}
	return m.finishCopy(revised, object), nil
}

// copyObject returns an object with the same fields, all of which can be changed.
func (m *Mirror) copyObject(object *goja.Object) (*goja.Object, *value.FieldError) {
	copied, inside := m.vm.NewObject(), peek.Into(object)
	switch kind := inside.Kind(); {
	case kind == peek.Dynamic, kind == peek.Ordinary && !inside.HasPrivateFields() && !inside.HasSymbols() && inside.HasOnlyPlainProperties():
		for _, name := range object.Keys() {
			define(copied, name, object.Get(name))
		}
		return copied, nil
	case kind == peek.Array, kind == peek.SparseArray:
		copied = m.vm.NewArray()
	case kind != peek.Ordinary, inside.HasPrivateFields():
		return nil, &value.FieldError{Problem: fmt.Sprintf("is an instance of %s, which cannot be copied. Name its fields one by one", m.ClassOf(object))}
	}
	descriptors := Bare(m.callObject("getOwnPropertyDescriptors", object))
	for _, name := range object.Keys() {
		define(Bare(descriptors.Get(name)), "configurable", m.vm.ToValue(true))
	}
	m.callObject("defineProperties", copied, descriptors)
	return copied, nil
}

// finishCopy gives a copy the class of its original, and freezes it if that is frozen.
func (m *Mirror) finishCopy(copied, original *goja.Object) *goja.Object {
	_ = copied.SetPrototype(original.Prototype()) // a new object takes any
	if inside := peek.Into(original); inside.Kind() != peek.Dynamic && !inside.Extensible() && m.callObject("isFrozen", original).ToBoolean() {
		m.callObject("freeze", copied)
	}
	return copied
}

// callObject calls a function of Object's on objects that are no proxies, where it cannot fail.
func (m *Mirror) callObject(function string, arguments ...goja.Value) goja.Value {
	result, _ := m.ofObject[function](goja.Undefined(), arguments...)
	return result
}

// reviseCollection keeps each entry that a Map or a Set has already, going by the key or else by the position.
func (m *Mirror) reviseCollection(collection *goja.Object, old, next value.Value) (goja.Value, *value.FieldError) {
	kind, oldEntries, _ := asCollection(old)
	nextKind, nextEntries, ok := asCollection(next)
	if !ok || kind != nextKind {
		return m.Import(next), nil
	}
	keyOf := func(entry value.Value) value.Value {
		if kind == peek.Map && entry.Len() > 0 {
			return entry.Index(0)
		}
		return entry
	}
	byKey := map[string]int{}
	for i := range oldEntries.Len() {
		byKey[keyText(keyOf(oldEntries.Index(i)))] = i
	}
	listing, field := m.listing(collection), old.Names()[0]
	existing, items := Bare(listing.Get(field)), make([]any, nextEntries.Len())
	for i := range items {
		key := keyOf(nextEntries.Index(i))
		from, found := byKey[keyText(key)]
		if key.Kind() == value.Object || key.Kind() == value.List || key.IsPlaceholder() {
			from, found = i, oldEntries.Len() == nextEntries.Len() // two such keys can look alike
		}
		var err *value.FieldError
		if !found {
			items[i] = m.Import(nextEntries.Index(i))
		} else if items[i], err = m.Revise(existing.GetIdx(int64(from)), oldEntries.Index(from), nextEntries.Index(i)); err != nil {
			return nil, err
		}
	}
	define(listing, field, m.vm.NewArray(items...))
	revised := m.collections.New(kind)
	m.fill(revised, listing)
	return m.finishCopy(revised, collection), nil
}

func keyText(key value.Value) string { return string(value.AppendJSON(nil, key)) }
