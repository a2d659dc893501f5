package core

import (
	"errors"
	"fmt"
	"reflect"
	"unsafe"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/storage"
)

// This file changes the world's structure at once. Commands end up here too.

var errParallel = errors.New("inside Parallel, only read the world and write the batch's own columns. " +
	"Commands, events, logs and other loops must wait until it returns")

// restructure readies the world for rows to move.
func (w *World) restructure(action string) error {
	if w.loops > 0 {
		return fmt.Errorf("cannot %s inside a query loop: rows would move under it. "+
			"Use Commands, which apply when the system returns", action)
	}
	if w.store.Waiting() > 0 {
		w.store.Settle()
	}
	return nil
}

// addTick is the tick of what is added now. While a system runs that is just
// after its own, so that its next run is told.
func (w *World) addTick() storage.Tick { return w.progress.Tick | 1 }

// full reports whether the entities that live or are queued have reached the limit.
func (w *World) full() bool {
	return w.store.Pool.Alive+w.app.commands.unborn >= w.app.config.MaxEntities
}

func (w *World) noRoom() error {
	return fmt.Errorf("the world is full: it holds at most %d entities. Despawn those that are done", w.app.config.MaxEntities)
}

// Spawn creates an entity with components, given as Go values.
func (w *World) Spawn(components ...any) (Entity, error) {
	if err := w.restructure("spawn"); err != nil {
		return 0, err
	}
	if w.full() {
		return 0, w.noRoom()
	}
	var room [8]*storage.Type
	types, table := room[:0], w.store.Tables[0]
	for _, component := range components {
		t, err := w.Component(reflect.TypeOf(component))
		if err != nil {
			return 0, err
		}
		if t.Managed != "" {
			return 0, managed(t)
		}
		if types = append(types, t); !table.Has(t) {
			table = w.store.Toggle(table, t)
		}
	}
	e, row := w.store.Spawn(table, w.addTick())
	for i, t := range types {
		t.Unbox(table.Column(t).At(row), components[i])
		resetCompanion(table, row, t)
	}
	w.app.noteChange(Spawned, e, nil)
	return e, nil
}

func resetCompanion(table *storage.Table, row int, t *storage.Type) {
	if t.Companion != nil {
		t.Companion.Reset(table.Column(t.Companion).At(row))
	}
}

func managed(t *storage.Type) error {
	return fmt.Errorf("%s cannot be inserted, set or removed by hand: %s", t, t.Managed)
}

// Put returns the cell of an entity's component for the caller to overwrite
// whole, and whether the component is new.
func (w *World) Put(e Entity, t *storage.Type) (cell unsafe.Pointer, added bool, err error) {
	switch {
	case w.parallel:
		return nil, false, errParallel
	case t.Managed != "":
		return nil, false, managed(t)
	}
	return w.put(e, t)
}

func (w *World) put(e Entity, t *storage.Type) (cell unsafe.Pointer, added bool, err error) {
	table, row := w.store.Locate(e)
	if table == nil {
		return nil, false, w.dead("set "+t.Name+" of", e)
	}
	if column := table.Column(t); column != nil {
		column.Touch(row, w.progress.Tick)
		return column.At(row), false, nil
	}
	if err := w.restructure("add a component"); err != nil {
		return nil, false, err
	}
	table = w.store.Toggle(w.store.Tables[table.Home], t)
	row = w.store.Move(e, table, w.addTick())
	resetCompanion(table, row, t)
	w.app.noteChange(Inserted, e, t)
	return table.Column(t).At(row), true, nil
}

// Remove takes a component from an entity. It is harmless if the entity lacks it.
func (w *World) Remove(e Entity, t *storage.Type) error {
	if t.Managed != "" {
		return managed(t)
	}
	return w.remove(e, t)
}

func (w *World) remove(e Entity, t *storage.Type) error {
	table, _ := w.store.Locate(e)
	if table == nil {
		return w.dead("remove "+t.Name+" from", e)
	}
	if !table.Has(t) {
		return nil
	}
	if err := w.restructure("remove a component"); err != nil {
		return err
	}
	w.store.Move(e, w.store.Toggle(w.store.Tables[table.Home], t), 0)
	w.app.reportRemoval(e, t)
	if t.Companion != nil {
		w.app.reportRemoval(e, t.Companion)
	}
	w.app.noteChange(Removed, e, t)
	return nil
}

// Despawn removes an entity and its descendants.
func (w *World) Despawn(e Entity) error {
	table, _ := w.store.Locate(e)
	if table == nil {
		return w.dead("despawn", e)
	}
	if err := w.restructure("despawn"); err != nil {
		return err
	}
	if !table.Has(w.builtin.parent) && !table.Has(w.builtin.children) {
		w.despawnAlone(e)
		return nil
	}
	w.leaveParent(e)
	for family := []Entity{e}; len(family) > 0; family = family[1:] {
		family = append(family, w.Children(family[0])...)
		w.despawnAlone(family[0])
	}
	return nil
}

func (w *World) despawnAlone(e Entity) {
	if len(w.app.removals) > 0 {
		table, _ := w.store.Locate(e)
		for _, t := range table.Types {
			w.app.reportRemoval(e, t)
		}
	}
	w.app.noteChange(Despawned, e, nil)
	w.app.graves.bury(grave{e, w.Name(e), w.app.system, w.progress.Frame})
	w.store.Despawn(e)
}
