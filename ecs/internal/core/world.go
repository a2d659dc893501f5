// Package core is the engine without Go types: the rules of the world, commands,
// queries, events and the frame. Package ecs is its typed front, for the authors
// of sims, and package inspect its front by name, for tools.
//
// docs/internals.md gives an order in which to read it.
package core

import (
	"fmt"
	"iter"
	"slices"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/entity"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/storage"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
)

// Entity is short for entity.Entity.
type Entity = entity.Entity

// A World is all the state of a run. A snapshot is a World too, one without an App.
type World struct {
	types *storage.Registry
	store storage.Store
	// columns holds the columns outside the tables: resources, locals, variables, events, removals and gizmos.
	columns  []*storage.Column
	progress progress
	systems  []SystemState // by System.Index
	tally    tally
	// turns lists this frame's turns.
	turns []Turn
	// order is the order of the systems in this frame, and nextOrder the order from the next frame on.
	order, nextOrder *Order
	builtin          builtins
	// keyframe is set in a snapshot that was taken to be restored.
	keyframe *keyframe

	// The rest is nil or zero in a snapshot.

	app *App
	// loops counts the query loops that are open.
	loops int
	// observing counts the observers that are running.
	observing int
	// parallel is set while several goroutines share the world.
	parallel bool
	// rowWatch is for a running world, and point for a snapshot from within a system.
	rowWatch rowWatch
	point    *trace.Point
}

// builtins holds what a snapshot needs to know of how its App was set up.
type builtins struct {
	name, parent, children *storage.Type
	// gizmos is nil until a system asks for them.
	gizmos    *storage.Type
	systems   []*System
	states    []*State
	variables []Variable
	timeScale func(*World) float64
	guests    GuestFacts
	backdrop  Backdrop
}

// Types returns the world's types.
func (w *World) Types() *storage.Registry { return w.types }

// Store returns the world's tables, to look at.
func (w *World) Store() *storage.Store { return &w.store }

// App returns the App that runs this world, or nil for a snapshot.
func (w *World) App() *App { return w.app }

// Valid reports whether e is alive.
func (w *World) Valid(e Entity) bool { return w.store.Pool.Find(e) != nil }

// Find returns the column and row of an entity's component. The column is nil if
// the entity is dead or lacks it, or the component is nil.
func (w *World) Find(e Entity, component *storage.Type) (*storage.Column, int) {
	table, row := w.store.Locate(e)
	if table == nil || component == nil {
		return nil, 0
	}
	return table.Column(component), row
}

// Cell returns the address of an entity's component, or nil. T must be its Go
// type. After a write through it, call Touch, or Changed will not see the write.
func Cell[T any](w *World, e Entity, component *storage.Type) *T {
	if column, row := w.Find(e, component); column != nil {
		return (*T)(column.At(row))
	}
	return nil
}

// Each yields every entity that has a component, with its value. T must be its Go type.
func Each[T any](w *World, component *storage.Type) iter.Seq2[Entity, T] {
	return func(yield func(Entity, T) bool) {
		for _, table := range w.store.Tables {
			for row, cell := range storage.CellsIn[T](table, component) {
				if !yield(table.Entities[row], cell) {
					return
				}
			}
		}
	}
}

// Touch notes that an entity's component was written.
func (w *World) Touch(e Entity, component *storage.Type) {
	if column, row := w.Find(e, component); column != nil {
		column.Touch(row, w.progress.Tick)
	}
}

// Missing explains why an entity has no such component.
func (w *World) Missing(e Entity, component string) error {
	if !w.Valid(e) {
		return fmt.Errorf("%s has no %s: %s. Check Valid first, or use TryGet", w.Label(e), component, w.whyDead(e))
	}
	return fmt.Errorf("%s has no %s. Check Has first, or use TryGet", w.Label(e), component)
}

// Resource returns a resource's column of one cell, or nil if it does not exist.
func (w *World) Resource(t *storage.Type) *storage.Column {
	for _, column := range w.columns {
		if column.Type == t {
			return column
		}
	}
	return nil
}

// NeedResource is Resource, but creates a missing one with its defaults.
func (w *World) NeedResource(t *storage.Type) *storage.Column {
	column := w.Resource(t)
	if column == nil {
		column = w.addColumn(t)
		t.Reset(column.Push())
	}
	return column
}

// Resources returns the columns of the resources and of the systems' locals.
func (w *World) Resources() []*storage.Column { return w.columnsOf(storage.Resource, storage.Local) }

func (w *World) columnsOf(kinds ...storage.Kind) (columns []*storage.Column) {
	for _, column := range w.columns {
		if slices.Contains(kinds, column.Type.Kind) {
			columns = append(columns, column)
		}
	}
	return columns
}

func (w *World) addColumn(t *storage.Type) *storage.Column {
	column := &storage.Column{Type: t}
	w.columns = append(w.columns, column)
	return column
}
