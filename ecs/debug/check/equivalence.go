package check

import (
	"cmp"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/storage"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
)

// compare returns the first real difference between the twins. If there is none, it
// also removes the differences that do not count.
func (t *twins) compare() *difference {
	t.matchNewborn()
	d := t.entities()
	if d == nil {
		d = cmp.Or(t.resources(), t.links())
	}
	if d != nil {
		d.at = lastTurnOf(t.one.world)
	}
	return d
}

func (t *twins) entities() *difference {
	others, aligned := storeOf(t.other.world).Tables, true
	for i, table := range storeOf(t.one.world).Tables {
		sameRows := i < len(others) && slices.EqualFunc(table.Entities, others[i].Entities, func(a, b ecs.Entity) bool { return t.twin(a) == b })
		aligned = aligned && (sameRows || table.Len() == 0)
		if sameRows && t.identical(table, others[i]) {
			continue
		}
		for _, e := range table.Entities {
			if d := t.entity(e, t.twin(e), true); d != nil {
				return d
			}
		}
	}
	if t.one.world.Count() != t.other.world.Count() {
		return t.surplus()
	}
	if !aligned {
		t.alignRows()
	}
	return nil
}

// identical is a quick test for two tables with the same rows.
func (t *twins) identical(a, b *storage.Table) bool {
	return a.Len() == 0 || slices.EqualFunc(a.Columns, b.Columns, func(a, b *storage.Column) bool {
		return a.Type.Name == b.Type.Name && (isDerived(a.Type.Name) ||
			a.Type.Type == b.Type.Type && t.readsAlike(a.Type) && a.Type.Same(a.At(0), b.At(0), a.Len()))
	})
}

// readsAlike reports whether the same bytes of a type mean the same in both runs.
func (t *twins) readsAlike(of *storage.Type) bool {
	return len(t.ids) == 0 || !of.IsDynamic() && !mayRefer(of.Type, 0)
}

// mayRefer reports whether a Go type may hold an entity.
func mayRefer(t reflect.Type, depth int) bool {
	switch t.Kind() {
	case reflect.Struct:
		for i := range t.NumField() {
			if mayRefer(t.Field(i).Type, depth) {
				return true
			}
		}
	case reflect.Slice, reflect.Array:
		return depth > 3 || mayRefer(t.Elem(), depth+1)
	}
	return t.Kind() == reflect.Map || t == reflect.TypeFor[ecs.Entity]()
}

// surplus finds an entity that only the other run has.
func (t *twins) surplus() *difference {
	twinned := map[ecs.Entity]bool{}
	for e := range t.one.world.Entities(0) {
		twinned[t.twin(e)] = true
	}
	for e := range t.other.world.Entities(0) {
		if !twinned[e] {
			return presence(t.other.world.Label(e), false)
		}
	}
	return counts(t.one.world, t.other.world)
}

func counts(one, other *inspect.World) *difference {
	return &difference{subject: "the number of entities is", one: strconv.Itoa(one.Count()), other: strconv.Itoa(other.Count())}
}

func presence(subject string, inOne bool) *difference {
	if inOne {
		return &difference{subject: subject, one: "exists", other: "does not exist"}
	}
	return &difference{subject: subject, one: "does not exist", other: "exists"}
}

// entity compares two entities. With copyRounding set, it gives the other the one's rounding.
func (t *twins) entity(e, other ecs.Entity, copyRounding bool) *difference {
	table, row := storeOf(t.one.world).Locate(e)
	otherTable, _ := storeOf(t.other.world).Locate(other)
	switch {
	case table == nil && otherTable == nil:
		return nil
	case table == nil || otherTable == nil:
		return presence(t.one.world.Label(e), table != nil)
	}
	for _, column := range table.Columns {
		if path := (inspect.Path{Entity: e, Name: column.Type.Name}); !isDerived(path.Name) {
			if d := t.cells(path, other, cell{column, row}, copyRounding); d != nil {
				return d
			}
		}
	}
	for _, component := range otherTable.Types {
		if len(otherTable.Types) != len(table.Types) && !isDerived(component.Name) && cellAt(t.one.world, e, component.Name).column == nil {
			return presence(describe(t.one.world, inspect.Path{Entity: e, Name: component.Name}), false)
		}
	}
	return nil
}

func (t *twins) resources() *difference {
	names := globalNames(t.one.world)
	for _, name := range names {
		if !isEngineResource(name) {
			if d := t.cells(inspect.Path{Name: name}, 0, cellAt(t.one.world, 0, name), true); d != nil {
				return d
			}
		}
	}
	for _, name := range t.other.world.Resources() {
		if !slices.Contains(names, name) {
			return presence(name, false)
		}
	}
	return nil
}

// links compares which entities are linked. The order of an entity's targets counts, as a system can see it.
func (t *twins) links() *difference {
	one, other := t.one.world, t.other.world
	for _, relation := range one.Relations() {
		links := one.Links(relation.Name)
		for _, link := range links {
			ours, theirs := one.Targets(relation.Name, link.Source), other.Targets(relation.Name, t.twin(link.Source))
			// Each source is compared once, at its first link.
			if link.Target == ours[0] && !slices.EqualFunc(ours, theirs, func(a, b ecs.Entity) bool { return t.twin(a) == b }) {
				path := inspect.Path{Entity: link.Source, Name: relation.Name}
				return &difference{subject: describe(one, path) + " is", one: clipped(fmt.Sprint(ours)), other: clipped(fmt.Sprint(theirs))}
			}
		}
		if count := len(other.Links(relation.Name)); count != len(links) {
			return &difference{subject: "the number of links of " + relation.Name + " is", one: strconv.Itoa(len(links)), other: strconv.Itoa(count)}
		}
	}
	return nil
}

// cells compares what the one run has at path with what the other's entity has.
func (t *twins) cells(path inspect.Path, other ecs.Entity, ours cell, copyRounding bool) *difference {
	theirs := cellAt(t.other.world, other, path.Name)
	switch {
	case theirs.column == nil:
		return presence(describe(t.one.world, path), true)
	case t.readsAlike(ours.column.Type) && ours.identical(theirs):
		return nil
	}
	var d *difference
	t.values(ours.value(), theirs.value(), nil, func(fields []string, a, b value.Value) bool {
		if a.Kind() == value.Number && b.Kind() == value.Number && math.Abs(a.Number()-b.Number()) <= rounding(a.Number(), b.Number()) {
			if copyRounding {
				overwrite(t.other.world, inspect.Path{Entity: other, Name: path.Name, Fields: fields}, a)
			}
			return true
		}
		path.Fields = fields
		d = &difference{subject: describe(t.one.world, path) + " is"}
		d.one, d.other = contrast(a, b)
		if t.refers(a) {
			d.one, d.other = t.one.world.Label(a.Entity()), t.other.world.Label(b.Entity())
		}
		return false
	})
	return d
}

// refers reports whether a value is an entity of the one run. Scripts keep entities as numbers.
func (t *twins) refers(v value.Value) bool {
	if v.Kind() == value.Entity {
		return v.Entity() != 0
	}
	return t.one.world.Valid(v.Entity()) || t.one.world.Despawned(v.Entity())
}

// values calls found with each innermost part that differs, until it returns false.
// The order of an object's fields is no difference.
func (t *twins) values(a, b value.Value, fields []string, found func(fields []string, a, b value.Value) bool) bool {
	switch {
	case a.Kind() == b.Kind() && a.Len() == b.Len() && a.Len() > 0:
		for i := range a.Len() {
			name, item := a.Item(i)
			name = t.key(name)
			otherName, other := b.Item(i)
			if name != otherName {
				var ok bool
				other, ok = b.Field(name)
				if !ok {
					return found(slices.Clone(fields), a, b)
				}
			}
			if !t.values(item, other, append(fields, name), found) {
				return false
			}
		}
		return true
	case t.refers(a):
		if t.unpaired[a.Entity()] || t.twin(a.Entity()) == b.Entity() {
			return true
		}
	case a.Equal(b):
		return true
	}
	return found(slices.Clone(fields), a, b)
}

// key translates the key of a map from entities.
func (t *twins) key(name string) string {
	if len(t.ids) > 0 {
		if id, err := strconv.ParseUint(name, 10, 64); err == nil && t.twin(ecs.Entity(id)) != ecs.Entity(id) {
			return strconv.FormatUint(uint64(t.twin(ecs.Entity(id))), 10)
		}
	}
	return name
}
