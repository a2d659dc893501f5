package core

import (
	"slices"
	"unsafe"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/storage"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/value"
)

// Snapshot returns a copy of the world that will never change. It shares what is
// the same in like, an earlier snapshot or nil. No system may be running.
func (w *World) Snapshot(like *World) *World {
	if w.app == nil {
		return w
	}
	if like == nil || like.app != nil || like.types != w.types {
		like = &World{}
	}
	frozen := &World{
		types: w.types, store: w.store.Freeze(&like.store), loose: make([]*storage.Column, len(w.loose)),
		progress: w.progress, systems: slices.Clone(w.systems), order: w.order, nextOrder: w.nextOrder, builtin: w.builtin,
	}
	for i, column := range w.loose {
		if i < len(like.loose) {
			frozen.loose[i] = column.Freeze(like.loose[i])
		} else {
			frozen.loose[i] = column.Freeze(nil)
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
	own := unsafe.Sizeof(*w) + uintptr(len(w.loose))*unsafe.Sizeof(w) + uintptr(len(w.systems))*unsafe.Sizeof(SystemState{})
	bytes := by*int(own) + w.store.Hold(by)
	for _, column := range w.loose {
		bytes += column.Hold(by)
	}
	return bytes
}

// Restore puts the world back to one of its own snapshots, and reports whether it is one.
func (w *World) Restore(snapshot *World) bool {
	if snapshot.types != w.types || snapshot.app != nil {
		return false
	}
	w.store.Restore(&snapshot.store)
	// Parameters hold on to their columns, so those are filled in place.
	w.loose = w.loose[:min(len(w.loose), len(snapshot.loose))]
	for i, frozen := range snapshot.loose {
		if i == len(w.loose) {
			w.addLoose(frozen.Type)
		} else if w.loose[i].Type != frozen.Type {
			w.loose[i] = &storage.Column{Type: frozen.Type}
		}
		w.loose[i].Restore(frozen)
	}
	w.progress, w.order, w.nextOrder = snapshot.progress, snapshot.order, snapshot.nextOrder
	copy(w.systems, snapshot.systems)
	return true
}

var (
	progressShape    = value.MustShape[progress]()
	systemStateShape = value.MustShape[SystemState]()
)

// Hash sums up the whole state.
func (w *World) Hash() value.Hash {
	var h value.Hash
	value.HashSlice(&h, progressShape, []progress{w.progress})
	value.HashSlice(&h, systemStateShape, w.systems)
	for _, s := range w.nextOrder.Systems {
		h.Word(uint64(s.Index))
	}
	w.store.Hash(&h)
	for _, column := range w.loose {
		h.Word(uint64(column.Hash()))
	}
	return h
}
