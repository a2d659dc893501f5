package core

import (
	"slices"
	"unsafe"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/storage"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
)

// This file holds controls that only the debugger and its checks use.

// Systems returns the systems and observers in the order added, even before the App has started.
func (a *App) Systems() []*System { return a.systems }

// OnSpawn sets who is told of every new entity while the listener wants activity. Notes
// tell only of the first few.
func (a *App) OnSpawn(tell func(Entity)) { a.notes.onSpawn = tell }

// Reorder makes the systems run in another order from the next frame on. If no system has
// run yet, the order counts for Startup too. Each system must stay in its group.
func (w *World) Reorder(systems []*System) {
	w.nextOrder = newOrder(systems)
	if w.progress.Position == (trace.Position{}) {
		w.startWith(w.nextOrder)
	}
}

// AfterPhase adds a function to call at each [Phase], after Time and Input have been updated.
func (a *App) AfterPhase(do func()) {
	follow := a.onPhase
	a.onPhase = func(phase Phase) {
		follow(phase)
		do()
	}
}

// SentEvent returns an event that has been sent in this frame, by its number within
// its type. It works on a snapshot too.
func (w *World) SentEvent(name string, serial int) value.Value {
	for _, column := range w.columns {
		// The first column of an event type holds those that have been sent.
		if column.Type.Kind == storage.Event && column.Type.Name == name {
			return column.Value(serial)
		}
	}
	return value.Value{}
}

// HasChannel reports whether any system sends or reads an event.
func (a *App) HasChannel(t *storage.Type) bool {
	return slices.ContainsFunc(a.channels, func(c *Channel) bool { return c.Type == t })
}

// SendByHand sends an event between two systems, and returns its cell for the caller to overwrite whole.
func (a *App) SendByHand(t *storage.Type) unsafe.Pointer {
	cell := a.channel(t).Send()
	a.notes.events = a.notes.events[:0]
	return cell
}
