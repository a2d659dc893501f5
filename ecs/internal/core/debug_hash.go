package core

import (
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/storage"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
)

// HashVersion goes into recordings. Raise it whenever the same world gets another hash,
// as it does when one of the engine's own structs gains a field.
const HashVersion = 2

var (
	progressShape    = value.MustShape[progress]()
	systemStateShape = value.MustShape[SystemState]()
)

// Hash returns the hash of the whole state. Gizmos are not part of that, because no system can read them.
func (w *World) Hash() (h value.Hash) {
	value.HashSlice(&h, progressShape, []progress{w.progress})
	value.HashSlice(&h, systemStateShape, w.systems)
	for _, s := range w.nextOrder.Systems {
		h.Word(uint64(s.Index))
	}
	w.store.Hash(&h)
	for _, column := range w.columns {
		if column.Type.Kind != storage.Drawing {
			h.Word(uint64(column.Hash()))
		}
	}
	return h
}
