package ecs

import (
	"iter"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/core"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/storage"
)

// Removed tells a system which entities have lost their T since it last ran,
// by removal or by being despawned.
type Removed[T any] struct {
	log    *core.RemovalLog
	system *core.System
}

// All yields the entities in the order of removal. They may no longer be valid.
func (r Removed[T]) All() iter.Seq[Entity] {
	return func(yield func(Entity) bool) {
		for _, removal := range r.log.Unseen(r.system) {
			if !yield(removal.Entity) {
				return
			}
		}
	}
}

// Count returns the number of removals.
func (r Removed[T]) Count() int { return len(r.log.Unseen(r.system)) }

// IsEmpty reports whether there were no removals.
func (r Removed[T]) IsEmpty() bool { return r.Count() == 0 }

func (r *Removed[T]) bind(b binding) {
	r.system = b.system
	r.log = b.app.RemovalLog(b.system, core.MustRegister[T](b.app.World(), storage.Component))
}
