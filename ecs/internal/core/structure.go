package core

import (
	"errors"
	"fmt"
	"unsafe"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/entity"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/storage"
)

// This file changes the world's structure at once. Commands end up here too.

var errParallel = errors.New("inside Parallel, only read the world and write the batch's own columns. " +
	"Commands, events, logs and other loops must wait until it returns")

// restructure readies the world for rows to move.
func (w *World) restructure(action string) (err error) {
	if w.loops+w.store.Waiting() > 0 { // the rest is apart, so that this test is inlined
		err = w.settle(action)
	}
	return err
}

func (w *World) settle(action string) error {
	if w.loops > 0 {
		return fmt.Errorf("cannot %s inside a query loop: rows would move under it. "+
			"Use Commands, which apply when the system returns", action)
	}
	w.store.Settle()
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
	recipe := &w.app.recipe
	if !recipe.fits(components, w.store.Epoch) {
		if err := recipe.learn(w, components); err != nil {
			return 0, err
		}
	}
	e, row := w.store.Spawn(recipe.table, w.addTick())
	for i, column := range recipe.columns {
		if column.Type.Unbox(column.At(row), components[i]); column.Type.Companion != nil {
			resetCompanion(recipe.table, row, column.Type)
		}
	}
	w.app.noteChange(Spawned, e, nil)
	return e, nil
}

func resetCompanion(table *storage.Table, row int, t *storage.Type) {
	t.Companion.Reset(table.Column(t.Companion).At(row))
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
	slot := w.store.Pool.Find(e)
	if slot == nil {
		return nil, false, w.dead("set "+t.Name+" of", e)
	}
	if column, row := t.ColumnIn(int(slot.Table)), int(slot.Row); column != nil {
		column.Touch(row, w.progress.Tick)
		return column.At(row), false, nil
	}
	if err := w.restructure("add a component"); err != nil {
		return nil, false, err
	}
	table := w.store.Toggle(w.store.Tables[slot.Table], t)
	row := w.store.Move(e, table, w.addTick())
	if t.Companion != nil {
		resetCompanion(table, row, t)
	}
	w.app.noteChange(Inserted, e, t)
	return t.ColumnIn(table.Index).At(row), true, nil
}

// Remove takes a component from an entity. It is harmless if the entity lacks it.
func (w *World) Remove(e Entity, t *storage.Type) error {
	if t.Managed != "" {
		return managed(t)
	}
	return w.remove(e, t)
}

func (w *World) remove(e Entity, t *storage.Type) error {
	slot := w.store.Pool.Find(e)
	if slot == nil {
		return w.dead("remove "+t.Name+" from", e)
	}
	if t.ColumnIn(int(slot.Table)) == nil {
		return nil
	}
	if err := w.restructure("remove a component"); err != nil {
		return err
	}
	w.store.Move(e, w.store.Toggle(w.store.Tables[slot.Table], t), 0)
	w.app.reportRemoval(e, t)
	if t.Companion != nil {
		w.app.reportRemoval(e, t.Companion)
	}
	w.app.noteChange(Removed, e, t)
	return nil
}

// Despawn removes an entity and its descendants.
func (w *World) Despawn(e Entity) error {
	slot := w.store.Pool.Find(e)
	if slot == nil {
		return w.dead("despawn", e)
	}
	if err := w.restructure("despawn"); err != nil {
		return err
	}
	if table := int(slot.Table); w.builtin.parent.ColumnIn(table) == nil && w.builtin.children.ColumnIn(table) == nil {
		w.despawnAlone(e, slot)
	} else {
		w.despawnFamily(e)
	}
	return nil
}

func (w *World) despawnFamily(e Entity) {
	w.leaveParent(e)
	var room [16]Entity // spares a small family any allocation
	for family := append(room[:0], e); len(family) > 0; family = family[1:] {
		family = append(family, w.Children(family[0])...)
		w.despawnAlone(family[0], w.store.Pool.At(family[0]))
	}
}

func (w *World) despawnAlone(e Entity, slot *entity.Slot) {
	app := w.app
	if len(app.removals) > 0 {
		for _, t := range w.store.Tables[slot.Table].Types {
			app.reportRemoval(e, t)
		}
	}
	app.noteChange(Despawned, e, nil)
	grave := app.graves.dig() // filled in place, like a command
	grave.entity, grave.name, grave.system, grave.frame = e, "", app.system, w.progress.Frame
	if names := w.builtin.name.ColumnIn(int(slot.Table)); names != nil {
		grave.name = storage.Cells[Name](names)[slot.Row].Value
	}
	w.store.Despawn(e)
}
