package history

import (
	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/replay"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
)

// birthsShare is the part of the budget that remembers the births of dead entities, as a divisor.
const birthsShare = 32

// A birthLog keeps the births of all of history within an allowance.
type birthLog struct {
	all replay.Births
	// wanted is false where nobody will ask who an entity is.
	wanted bool
	// bytes is the memory that it takes. Beyond both allowance and nextPruning it forgets the dead.
	bytes, allowance, nextPruning int
}

func (l *birthLog) add(at moment, step replay.Step) {
	if !l.wanted {
		return
	}
	known := len(l.all)
	l.all = l.all.Add(at, step)
	l.bytes += l.all[known:].Bytes()
	if l.bytes > max(l.nextPruning, l.allowance) {
		l.set(l.all.Forget(l.bytes-l.allowance/2, step.World))
		l.nextPruning = 2 * l.bytes
	}
}

func (l *birthLog) set(births replay.Births) { l.all, l.bytes = births, births.Bytes() }

// birthsSoFar returns those that lead to the world on show.
func (h *History) birthsSoFar() replay.Births { return h.births.all.UpTo(h.now) }

// Identify describes an entity of the world on show, in a way that outlasts a reload.
func (h *History) Identify(e ecs.Entity) replay.Identity {
	return h.birthsSoFar().Identify(h.World(), e)
}

// Find returns the entity of the world on show that has an identity, which may
// come from another timeline. It reports false unless it is sure.
func (h *History) Find(id replay.Identity) (ecs.Entity, bool) {
	e := h.birthsSoFar().Find(h.World(), id)
	return e, e != 0
}

// SpawnedAt returns the position just after the turn that spawned an entity, or that
// of the edit which did. It reports false for one that has long been despawned.
func (h *History) SpawnedAt(e ecs.Entity) (trace.Position, bool) {
	spawner, at := h.birthsSoFar().Origin(e)
	return at, spawner != ""
}

// Counterparts pairs the entities of one of the timeline's worlds with those on show
// in another timeline, which runs other code. An entity that has no sure match is left out.
func (h *History) Counterparts(w *inspect.World, other *History) map[ecs.Entity]ecs.Entity {
	return replay.Counterparts(h.births.all.UpTo(h.momentAt(w.Position())), other.birthsSoFar(), w, other.World())
}
