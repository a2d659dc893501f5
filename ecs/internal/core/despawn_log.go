package core

import (
	"fmt"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
)

// A despawnLog remembers recent despawns, so that an error about a dead entity can
// say who despawned it. It is not part of the world's state: after a rewind, the
// newest entry for an entity is still the true one.
type despawnLog struct {
	// entries is a ring, and added counts all that were ever put into it.
	entries []despawn
	added   uint
}

type despawn struct {
	entity Entity
	name   string
	system *System // nil outside systems
	frame  int
}

const maxDespawnsLogged = 1 << 13

// add returns an entry for the caller to fill in. When the log is full, that is the oldest.
func (l *despawnLog) add() *despawn {
	if len(l.entries) < maxDespawnsLogged {
		l.entries = append(l.entries, despawn{})
	}
	l.added++
	return &l.entries[(l.added-1)%maxDespawnsLogged]
}

// despawnOf returns the newest entry for an entity, or nil.
func (w *World) despawnOf(e Entity) *despawn {
	if w.app == nil {
		return nil
	}
	log := &w.app.despawns
	for age := range uint(len(log.entries)) {
		if entry := &log.entries[(log.added-1-age)%maxDespawnsLogged]; entry.entity == e {
			return entry
		}
	}
	return nil
}

// whyDead says what became of an entity that is not alive.
func (w *World) whyDead(e Entity) string {
	switch entry := w.despawnOf(e); {
	case e == 0:
		return "zero is never an entity"
	case entry == nil:
		return "it was despawned long ago, or never existed"
	case entry.system == nil:
		return fmt.Sprintf("it was despawned by hand in frame %d", entry.frame)
	default:
		return fmt.Sprintf("%s despawned it in frame %d", entry.system.Label, entry.frame)
	}
}

// A deadError reports an attempt to change an entity that is not alive.
type deadError struct {
	entity Entity
	text   string
	advice string
}

func (e *deadError) Error() string { return e.text + ". " + e.advice }

func (w *World) dead(action string, e Entity) error {
	if a := w.app; a.commands.applying && a.notes.isFull(trace.Warned) {
		// This warning will only be counted, and searching the log for a flood of them is slow.
		return &deadError{entity: e}
	}
	return &deadError{e, fmt.Sprintf("cannot %s %s: %s", action, w.Label(e), w.whyDead(e)), "Check that a kept entity is still valid"}
}
