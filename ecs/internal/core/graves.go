package core

import "fmt"

// graveyard remembers recent despawns, so that an error about a dead entity can
// say who did it. It is no part of the world's state: after a rewind, an entity's
// newest grave is still the true one.
type graveyard struct {
	graves []grave
	buried uint
}

type grave struct {
	entity Entity
	name   string
	system *System // nil outside systems
	frame  int
}

const mostGraves = 1 << 13

// dig returns the place of the oldest grave, or a new one.
func (g *graveyard) dig() *grave {
	if len(g.graves) < mostGraves {
		g.graves = append(g.graves, grave{})
	}
	g.buried++
	return &g.graves[(g.buried-1)%mostGraves]
}

func (g *graveyard) find(e Entity) *grave {
	for age := range uint(len(g.graves)) {
		if grave := &g.graves[(g.buried-1-age)%mostGraves]; grave.entity == e {
			return grave
		}
	}
	return nil
}

func (w *World) grave(e Entity) *grave {
	if w.app == nil {
		return nil
	}
	return w.app.graves.find(e)
}

// fate says what became of an entity that is not alive.
func (w *World) fate(e Entity) string {
	switch grave := w.grave(e); {
	case e == 0:
		return "zero is never an entity"
	case grave == nil:
		return "it was despawned long ago, or never existed"
	case grave.system == nil:
		return fmt.Sprintf("it was despawned by hand in frame %d", grave.frame)
	default:
		return fmt.Sprintf("%s despawned it in frame %d", grave.system.Label, grave.frame)
	}
}

// A DeadError reports an attempt to change an entity that is not alive.
type DeadError struct {
	Entity Entity
	text   string
}

func (e *DeadError) Error() string { return e.text }

func (w *World) dead(action string, e Entity) error {
	if a := w.app; a.commands.applying && a.system != nil && a.notes.counts[Warned] >= mostDetails {
		// This one will only be counted, and searching the graves for a flood of them is slow.
		return &DeadError{Entity: e}
	}
	return &DeadError{e, fmt.Sprintf("cannot %s %s: %s. Check that a kept entity is still valid", action, w.Label(e), w.fate(e))}
}
