// Package core is the engine without Go types: the rules of the world, commands,
// queries, events and the frame. Package ecs is its typed front, for the authors
// of sims, and package inspect its front by name, for tools.
package core

import (
	"fmt"
	"reflect"
	"unsafe"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/entity"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/storage"
)

// Entity is short for entity.Entity.
type Entity = entity.Entity

// A World is all the state of a run. A snapshot is a World too, one without an App.
type World struct {
	types *storage.Registry
	store storage.Store
	// loose holds the columns outside tables: resources, locals, events and removals.
	loose    []*storage.Column
	progress progress
	systems  []SystemState // by System.Index
	// order is the one that this frame follows, and nextOrder the one from the next frame on.
	order, nextOrder *Order
	builtin          builtins

	app *App
	// loops counts the query loops that are open.
	loops int
	// parallel is set while several goroutines share the world.
	parallel bool
}

type builtins struct{ name, parent, children *storage.Type }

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
// type. A write through it is no change to queries until Touch says so.
func Cell[T any](w *World, e Entity, component *storage.Type) *T {
	if column, row := w.Find(e, component); column != nil {
		return (*T)(column.At(row))
	}
	return nil
}

// Touch notes that an entity's component was written.
func (w *World) Touch(e Entity, component *storage.Type) {
	if column, row := w.Find(e, component); column != nil {
		column.Touch(row, w.progress.Tick)
	}
}

// Component returns the component of a Go type, registering it if it is new.
func (w *World) Component(goType reflect.Type) (*storage.Type, error) {
	if t := w.types.Component(goType); t != nil {
		return t, nil
	}
	return w.register(storage.Component, goType)
}

// ResourceType returns the resource of a Go type, registering it if it is new.
func (w *World) ResourceType(goType reflect.Type) (*storage.Type, error) {
	return w.register(storage.Resource, goType)
}

func (w *World) register(kind storage.Kind, goType reflect.Type) (*storage.Type, error) {
	if w.parallel {
		return nil, errParallel
	}
	return w.types.Register(kind, goType)
}

// Missing explains why an entity has no such component.
func (w *World) Missing(e Entity, component string) error {
	if !w.Valid(e) {
		return fmt.Errorf("%s has no %s: %s. Check Valid first, or use TryGet", w.Label(e), component, w.fate(e))
	}
	return fmt.Errorf("%s has no %s. Check Has first, or use TryGet", w.Label(e), component)
}

// Resource returns a resource's column of one cell, or nil if it does not exist.
func (w *World) Resource(t *storage.Type) *storage.Column {
	for _, column := range w.loose {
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
		column = w.addLoose(t)
		t.Reset(column.Push())
	}
	return column
}

// Resources returns the columns of the resources and of the systems' locals.
func (w *World) Resources() []*storage.Column {
	var columns []*storage.Column
	for _, column := range w.loose {
		if kind := column.Type.Kind; kind == storage.Resource || kind == storage.Local {
			columns = append(columns, column)
		}
	}
	return columns
}

func (w *World) addLoose(t *storage.Type) *storage.Column {
	column := &storage.Column{Type: t}
	w.loose = append(w.loose, column)
	return column
}

// Scratch returns a cell outside the world, in which to prepare a value.
func Scratch(t *storage.Type) unsafe.Pointer { return t.Make(1) }
