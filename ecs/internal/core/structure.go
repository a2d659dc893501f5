package core

import (
	"errors"
	"fmt"
	"unsafe"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/declare"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/storage"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
)

// Every change to an entity's set of components passes through insert or remove, whether
// it comes from a command, from the World or from an edit. spawn.go and despawn.go do
// the same for whole entities. So these are the places that tell observers and write notes.

var errParallel = errors.New("inside Parallel, only read the world and write the batch's own columns. " +
	"Commands, events, logs and other loops must wait until it returns")

func errManaged(t *storage.Type) error {
	return fmt.Errorf("%s cannot be inserted, set or removed by hand: %s", t, t.Managed)
}

// rowsMayMove is false while a query loop or an observer is running. Both need the rows to stay in place.
func (w *World) rowsMayMove() bool { return w.loops+w.observing == 0 }

// rowsMayMoveUnasked is rowsMayMove for a move that the running system has not asked for. A Go
// system may hold a Mut pointer outside any loop. A script holds only ids and its own objects.
func (w *World) rowsMayMoveUnasked() bool {
	return w.rowsMayMove() && (w.app.system == nil || w.app.system.Guest)
}

// prepareToMoveRows returns an error if rows may not move now. Otherwise it moves the staged rows
// home. The rare cases are in flushOrRefuse, so that the compiler can inline this.
func (w *World) prepareToMoveRows(action string) (err error) {
	if w.loops+w.observing+w.store.Staged() > 0 {
		err = w.flushOrRefuse(action)
	}
	return err
}

func (w *World) flushOrRefuse(action string) error {
	switch {
	case w.observing > 0:
		return fmt.Errorf("cannot %s through the World inside an observer: the change that set it off is still under way. "+
			"Use Commands, which apply when its observers have all run", action)
	case w.loops > 0:
		return fmt.Errorf("cannot %s inside a query loop: rows would move under it. "+
			"Use Commands, which apply when the system returns", action)
	}
	w.store.FlushStaged()
	return nil
}

// addTick returns the tick to record for a component that is added now. It rounds a running
// system's even tick up to the odd one after it, so that Added matches in that system's next run.
func (w *World) addTick() storage.Tick { return w.progress.Tick | 1 }

// layoutOf returns the set of an entity's components, or nil if it is dead.
func (w *World) layoutOf(e Entity) *storage.Layout {
	if table, _ := w.store.Locate(e); table != nil {
		return table.Layout
	}
	return nil
}

// A WriteMode says how [World.Write] treats a value.
type WriteMode uint8

const (
	// Inserting stores it as it is, and adds any required component that is missing.
	Inserting WriteMode = iota
	// Setting adds required components only with a new one, so that replacing never moves a row.
	Setting
	// SettingGoValue is Setting, but also copies the value's slices and maps, and gives
	// the zero fields of a new component their defaults.
	SettingGoValue
)

// Write adds or replaces an entity's component at once, with the value at from.
func (w *World) Write(e Entity, t *storage.Type, from unsafe.Pointer, mode WriteMode) error {
	switch {
	case w.parallel:
		return errParallel
	case t.Managed != "":
		return errManaged(t)
	}
	return w.insert(e, t, from, mode)
}

func (w *World) insert(e Entity, t *storage.Type, from unsafe.Pointer, mode WriteMode) error {
	slot := w.store.Pool.Find(e)
	if slot == nil {
		return w.dead("set "+t.Name+" of", e)
	}
	column := t.ColumnIn(int(slot.Table))
	if column != nil {
		cell := column.At(int(slot.Row))
		column.Touch(int(slot.Row), w.progress.Tick)
		t.Store(cell, from)
		if mode == SettingGoValue {
			t.Own(cell)
		} else if w.app.notes.activity {
			layout := w.store.Tables[slot.Table].Layout
			w.app.noteEffect(Effect{From: layout, To: layout, Written: t})
		}
		if mode != Inserting || !lacksRequired(w.store.Tables[slot.Table], t) {
			return nil
		}
	}
	if err := w.prepareToMoveRows("add a component"); err != nil {
		return err
	}

	before := w.store.Tables[slot.Table]
	after, isNew := before, column == nil
	if isNew {
		after = w.store.Toggle(before, t)
	}
	var required []requirement
	if len(t.Requires) > 0 {
		after, required = w.withRequired(after, t, nil)
	}
	row := w.store.Move(e, after, w.addTick())
	if isNew {
		cell := t.ColumnIn(after.Index).At(row)
		t.Store(cell, from)
		if mode == SettingGoValue {
			t.Complete(cell)
		}
		resetCompanion(after, row, t)
	}
	for _, r := range required {
		r.write(after, row)
	}
	if w.app.announcesChanges() {
		w.app.announceInsert(e, t, before.Layout, after.Layout, required)
	}
	return nil
}

// resetCompanion gives a new component's companion, if it has one, its defaults.
func resetCompanion(table *storage.Table, row int, t *storage.Type) {
	if t.Companion != nil {
		resetCell(table, row, t.Companion)
	}
}

// resetCell is a function of its own so that the compiler can inline resetCompanion.
func resetCell(table *storage.Table, row int, t *storage.Type) { t.Reset(table.Column(t).At(row)) }

// announceInsert tells the listener and the observers that an entity has gained components.
func (a *App) announceInsert(e Entity, t *storage.Type, before, after *storage.Layout, required []requirement) {
	observed, note := a.observes(declare.OnAdd, after, before), 0
	if !before.Has(t) {
		note = a.noteChange(trace.Inserted, e, t, observed)
	}
	a.noteRequired(e, required)
	a.noteMove(before, after)
	if observed {
		operation := a.beginOperation()
		a.runObservers(declare.OnAdd, e, after, before, note)
		a.endOperation(operation)
	}
}

// Remove takes a component from an entity. It is harmless if the entity lacks it.
func (w *World) Remove(e Entity, t *storage.Type) error {
	if t.Managed != "" {
		return errManaged(t)
	}
	return w.remove(e, t)
}

func (w *World) remove(e Entity, t *storage.Type) error {
	slot := w.store.Pool.Find(e)
	if slot == nil {
		return w.dead("remove "+t.Name+" from", e)
	}
	if t.ColumnIn(int(slot.Table)) == nil {
		// This counts as a write: if the systems ran in another order, the component might be there.
		layout := w.store.Tables[slot.Table].Layout
		w.app.noteEffect(Effect{From: layout, To: layout, Written: t})
		return nil
	}
	if err := w.prepareToMoveRows("remove a component"); err != nil {
		return err
	}
	if w.app.HasObservers() {
		w.removeObserved(e, t)
		return nil
	}
	w.removeCell(e, w.store.Tables[slot.Table], t)
	if w.app.notes.activity {
		w.app.noteChange(trace.Removed, e, t, false)
	}
	return nil
}

// removeObserved lets the observers see the component first. Their commands apply once it is gone.
func (w *World) removeObserved(e Entity, t *storage.Type) {
	app := w.app
	app.commands.announceAmong([]Entity{e})
	table, _ := w.store.Locate(e)
	if table == nil || !table.Has(t) {
		return // An observer of its spawn has removed the component, or despawned the entity.
	}
	before, after := table.Layout, w.store.Toggle(table, t).Layout
	operation := app.beginOperation()
	app.runObservers(declare.OnRemove, e, before, after, app.noteChange(trace.Removed, e, t, app.observes(declare.OnRemove, before, after)))
	w.store.FlushStaged()
	w.removeCell(e, table, t)
	app.endOperation(operation)
}

// removeCell moves an entity from its table to the one without a component.
func (w *World) removeCell(e Entity, table *storage.Table, t *storage.Type) {
	if t == w.builtin.parent {
		w.leaveParent(e)
	}
	without := w.store.Toggle(table, t)
	w.store.Move(e, without, 0)
	w.app.noteMove(table.Layout, without.Layout)
	w.app.reportRemoval(e, t)
	if t.Companion != nil {
		w.app.reportRemoval(e, t.Companion)
	}
}
