package core

import (
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/storage"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/value"
)

// This file is version 1 of the hash, which recordings hold, so it must never change.
// It names each field and never reads the memory of the engine's own structs, so those
// are free to change. Two rules keep old recordings valid as the engine grows:
//
//   - Nothing that is written here changes, nor does its order.
//   - New state is added only by a sim that uses it.
//
// storage/hash.go covers the entities, and ecs/hash.go the built-in resources.

// Hash sums up the state, in this order: the progress, each system's state, the order
// of the systems, the entities, and the columns outside tables from oldest to newest.
func (w *World) Hash(depth value.Depth) value.Hash {
	var h value.Hash
	w.progress.hash(&h)
	h.Word(uint64(len(w.systems)))
	for _, s := range w.systems {
		h.Record(make(value.Record, 0, 16).Words(uint64(s.LastRun)).Bool(s.Disabled).Byte(byte(s.Outcome)))
	}
	for _, s := range w.nextOrder.Systems {
		h.Word(uint64(s.Index))
	}
	w.store.Hash(&h, depth)
	for _, column := range w.columns {
		if kind := column.Type.Kind; kind != storage.Drawing && (kind != storage.Variable || depth == value.Full) {
			h.Word(uint64(column.Hash(depth)))
		}
	}
	return h
}

func (p *progress) hash(h *value.Hash) {
	c := &p.Clock
	h.Word(1)
	h.Record(make(value.Record, 0, 136).
		Words(uint64(p.Frame), uint64(p.Turn)).
		Words(uint64(c.Step), uint64(c.MaxDelta), uint64(c.MaxSteps)).
		Words(uint64(c.Delta), uint64(c.Elapsed), uint64(c.Accumulator)).
		Words(uint64(c.Steps), uint64(c.Begun), uint64(c.Total)).
		Words(uint64(c.Clamped), uint64(c.Dropped), uint64(c.Left)).
		Words(uint64(p.Tick), uint64(p.frameTick)).
		Bool(p.stepsEnded))
	if c.Unscaled != c.Delta {
		h.Word(uint64(c.Unscaled))
	}
}

func hashEventIDs(h *value.Hash, c *storage.Column) {
	value.HashList(h, storage.Cells[eventID](c), func(r value.Record, id eventID) value.Record {
		return r.Words(uint64(id.frame), uint64(id.serial), uint64(id.sender))
	})
}

func hashRemovals(h *value.Hash, c *storage.Column) {
	value.HashList(h, storage.Cells[Removal](c), func(r value.Record, removal Removal) value.Record {
		return r.Words(uint64(removal.Entity), uint64(removal.tick))
	})
}

func hashStateValue(h *value.Hash, c *storage.Column) {
	state := storage.Cells[StateValue](c)[0]
	h.Text(state.Current)
	h.Text(state.Next)
}

func hashStateChange(h *value.Hash, c *storage.Column) {
	h.Text(storage.Cells[stateChange](c)[0].target)
}

func hashDespawnOnExit(h *value.Hash, c *storage.Column) {
	for _, scope := range storage.Cells[despawnOnExit](c) {
		h.Text(scope.Value)
	}
}
