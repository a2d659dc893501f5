package core

import (
	"slices"
	"unsafe"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/storage"
)

// Snapshot returns a copy of the world that will never change. It shares memory with
// previous, an earlier snapshot or nil, wherever nothing has changed. No system may be running.
func (w *World) Snapshot(previous *World) *World {
	if w.app == nil {
		return w
	}
	return w.snapshot(previous, w.columns)
}

// SnapshotWithoutVariables is Snapshot without a script's variables, which can be slow to copy.
func (w *World) SnapshotWithoutVariables(previous *World) *World {
	frozen := w.snapshot(previous, slices.DeleteFunc(slices.Clone(w.columns), func(c *storage.Column) bool { return c.Type.Kind == storage.Variable }))
	frozen.builtin.variables = nil
	return frozen
}

func (w *World) snapshot(previous *World, columns []*storage.Column) *World {
	if previous == nil || !previous.isSnapshotOf(w) {
		previous = &World{}
	}
	frozen := &World{
		types: w.types, store: w.store.Freeze(&previous.store), columns: make([]*storage.Column, len(columns)),
		progress: w.progress, systems: slices.Clone(w.systems), turns: w.turns, order: w.order, nextOrder: w.nextOrder, builtin: w.builtin,
		tally: w.tally.clone(),
	}
	for i, column := range columns {
		if i < len(previous.columns) {
			frozen.columns[i] = column.Freeze(previous.columns[i])
		} else {
			frozen.columns[i] = column.Freeze(nil)
		}
	}
	return frozen
}

// Hold counts one more (1) or one fewer (-1) holder of a snapshot, and returns
// the bytes that this takes or frees. What snapshots share is counted once.
func (w *World) Hold(by int) int {
	if w.app != nil {
		return 0
	}
	own := unsafe.Sizeof(*w) + uintptr(len(w.columns))*unsafe.Sizeof(w) + uintptr(len(w.systems))*(unsafe.Sizeof(SystemState{})+unsafe.Sizeof(SystemTally{}))
	bytes := by*int(own) + w.store.Hold(by) + w.keyframe.hold(by)
	for _, column := range w.columns {
		bytes += column.Hold(by)
	}
	return bytes
}

// isSnapshotOf reports whether w is a snapshot that was taken of a running world.
func (w *World) isSnapshotOf(running *World) bool { return w.app == nil && w.types == running.types }

// restore puts the world back to one of its own snapshots.
func (w *World) restore(snapshot *World) {
	w.store.Restore(&snapshot.store)
	// Parameters point into these columns, so they are refilled and not replaced.
	w.columns = w.columns[:min(len(w.columns), len(snapshot.columns))]
	for i, frozen := range snapshot.columns {
		if i == len(w.columns) {
			w.addColumn(frozen.Type)
		} else if w.columns[i].Type != frozen.Type {
			w.columns[i] = &storage.Column{Type: frozen.Type}
		}
		w.columns[i].Restore(frozen)
	}
	w.progress, w.turns, w.order, w.nextOrder = snapshot.progress, snapshot.turns, snapshot.order, snapshot.nextOrder
	copy(w.systems, snapshot.systems)
	w.tally = snapshot.tally.clone()
}
