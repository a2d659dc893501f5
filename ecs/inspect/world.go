package inspect

import (
	"fmt"
	"iter"
	"slices"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/core"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/storage"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
)

// A World is a read-only view: of a running world, between two systems, or of a
// snapshot. Names of types and fields are matched in any letter case.
type World core.World

// View returns the view of a running world.
func View(w *ecs.World) *World { return (*World)(w) }

func (w *World) core() *core.World { return (*core.World)(w) }

// Count returns the number of entities.
func (w *World) Count() int { return w.core().Store().Pool.Alive }

// Entities yields the entities by rising index, from that index on.
func (w *World) Entities(from int) iter.Seq[ecs.Entity] {
	return func(yield func(ecs.Entity) bool) {
		pool := &w.core().Store().Pool
		for index := max(1, from); index <= len(pool.Slots); index++ {
			if e := pool.Living(index); e != 0 && !yield(e) {
				return
			}
		}
	}
}

// ByIndex returns the entity that has an index now, or zero.
func (w *World) ByIndex(index int) ecs.Entity { return w.core().Store().Pool.Living(index) }

// Valid reports whether an entity is alive.
func (w *World) Valid(e ecs.Entity) bool { return w.core().Valid(e) }

// Despawned reports whether an id was once that of an entity, which is no longer alive.
func (w *World) Despawned(e ecs.Entity) bool { return w.core().Store().Pool.Despawned(e) }

// Show is a value's String, but it writes a number that is an entity's id as "9v1", and
// one that is no longer alive as "9v1 (despawned)".
func (w *World) Show(v value.Value) string {
	return value.MarkEntities(v, &w.core().Store().Pool, true).String()
}

// Name returns an entity's name, or "".
func (w *World) Name(e ecs.Entity) string { return w.core().Name(e) }

// Label is how messages speak of an entity: "Enemy 9v1", or "entity 9v1".
func (w *World) Label(e ecs.Entity) string { return w.core().Label(e) }

// Find returns the entity with exactly that name, or zero.
func (w *World) Find(name string) ecs.Entity { return w.core().FindByName(name) }

// Names yields each named entity with its name.
func (w *World) Names() iter.Seq2[ecs.Entity, string] {
	return func(yield func(ecs.Entity, string) bool) {
		for e, name := range core.Each[ecs.Name](w.core(), w.core().NameType()) {
			if !yield(e, name.Value) {
				return
			}
		}
	}
}

// Parent returns an entity's parent, or zero.
func (w *World) Parent(e ecs.Entity) ecs.Entity { return w.core().Parent(e) }

// Children returns an entity's children. Do not change the slice.
func (w *World) Children(e ecs.Entity) []ecs.Entity { return w.core().Children(e) }

// Components names an entity's components, in alphabetical order.
func (w *World) Components(e ecs.Entity) []string {
	table, _ := w.core().Store().Locate(e)
	if table == nil {
		return nil
	}
	return sortedNames(table.Types)
}

func sortedNames(types []*storage.Type) []string {
	names := english.Words(types, (*storage.Type).String)
	slices.Sort(names)
	return names
}

// Get returns an entity's component, if it has it.
func (w *World) Get(e ecs.Entity, component string) (value.Value, bool) {
	column, row := w.core().Find(e, w.core().Types().Named(storage.Component, component))
	if column == nil {
		return value.Value{}, false
	}
	return column.Value(row), true
}

// KnownComponents names every component that the sim has mentioned so far.
func (w *World) KnownComponents() []string { return w.core().Types().Names(storage.Component) }

// KnownEvents names every event that the sim has mentioned so far.
func (w *World) KnownEvents() []string { return w.core().Types().Names(storage.Event) }

// Resources names the resources, oldest first. A system's Local is among them, as
// "local:" and the system's label.
func (w *World) Resources() []string {
	return english.Words(w.core().Resources(), func(c *storage.Column) string { return c.Type.PathName() })
}

// A Table holds the entities that have exactly one set of components.
type Table struct {
	// Components is in alphabetical order.
	Components []string
	// Entities is in the order of the rows. Do not change it.
	Entities []ecs.Entity
	// RowBytes is the size of one entity's components. A script's own count as they would in Go, and a tag as nothing.
	RowBytes int
}

// Tables returns the tables that have entities, in the order that queries visit them.
func (w *World) Tables() []Table {
	var tables []Table
	for _, table := range w.core().Store().Tables {
		if table.Len() > 0 {
			tables = append(tables, Table{sortedNames(table.Types), table.Entities, table.RowBytes})
		}
	}
	return tables
}

// Snapshot returns a view that will never change. It shares memory with previous, an
// earlier snapshot or nil, wherever nothing has changed, so many of them take little memory.
func (w *World) Snapshot(previous *World) *World { return (*World)(w.core().Snapshot(previous.core())) }

// Retain counts one more holder of a snapshot. It returns the snapshot's bytes, without
// those that it shares with the snapshots that are retained already.
func (w *World) Retain() int { return w.core().Hold(1) }

// Release undoes Retain, and returns the bytes that this frees.
func (w *World) Release() int { return -w.core().Hold(-1) }

// Hash returns the hash of the whole state, in 16 hexadecimal digits. Two worlds with the same hash hold the same values.
func (w *World) Hash() string { return fmt.Sprintf("%016x", uint64(w.core().Hash())) }

// Gizmos returns what is drawn now, oldest first.
func (w *World) Gizmos() []trace.Gizmo { return w.core().Gizmos() }
