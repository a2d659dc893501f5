package mirror

import (
	"github.com/dop251/goja"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/peek"
)

// As plain data, a Map or a Set is an object with one field, which lists its pairs or its items.
const (
	mapField = "$map"
	setField = "$set"
)

var collectionKinds = map[string]peek.Kind{mapField: peek.Map, setField: peek.Set}

// listing returns a new object of that form for a Map or a Set.
func (m *Mirror) listing(collection *goja.Object) *goja.Object {
	kind, field := peek.Into(collection).Kind(), setField
	if kind == peek.Map {
		field = mapField
	}
	var items []any
	for _, entry := range m.collections.Entries(collection) {
		if kind == peek.Map {
			items = append(items, m.vm.NewArray(entry.Key, entry.Value))
		} else {
			items = append(items, entry.Key)
		}
	}
	listing := m.vm.NewObject()
	define(listing, field, m.vm.NewArray(items...))
	return listing
}

// fill gives a Map or a Set the entries of a listing.
func (m *Mirror) fill(collection, listing *goja.Object) {
	list := Bare(listing.Get(listing.Keys()[0]))
	entries := make([]peek.Entry, m.lengthOf(list))
	for i := range entries {
		entries[i].Key = list.GetIdx(int64(i))
		if pair := Bare(entries[i].Key); pair != nil && peek.Into(collection).Kind() == peek.Map {
			entries[i] = peek.Entry{Key: m.Field(pair, "0"), Value: m.Field(pair, "1")}
		}
	}
	m.collections.Fill(collection, entries)
}

func isMapOrSet(object *goja.Object) bool {
	kind := peek.Into(object).Kind()
	return kind == peek.Map || kind == peek.Set
}

// asCollection returns the kind and the list of plain data that stands for a Map or a Set.
func asCollection(v value.Value) (kind peek.Kind, list value.Value, ok bool) {
	if v.Kind() != value.Object || v.Len() != 1 {
		return kind, list, false
	}
	name, list := v.Item(0)
	kind, ok = collectionKinds[name]
	return kind, list, ok && list.Kind() == value.List
}
