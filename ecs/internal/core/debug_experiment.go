package core

import (
	"slices"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/storage"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
)

// This file holds the controls that the checks' experiments need, and no user has.

// Systems returns the systems and observers in the order added, even before the App has started.
func (a *App) Systems() []*System { return a.systems }

// OnSpawn sets who is told of every new entity while the listener wants activity. Notes
// tell only of the first few.
func (a *App) OnSpawn(tell func(Entity)) { a.notes.onSpawn = tell }

// Reorder makes the systems run in another order from the next frame on or, unlike
// Move, from the start if none has run yet. Each must stay in its group.
func (w *World) Reorder(systems []*System) {
	w.nextOrder = newOrder(systems)
	if w.progress.Position == (trace.Position{}) {
		w.startWith(w.nextOrder)
	}
}

// ReadsRemovals reports whether a system is told of the entities that lose a component.
func (a *App) ReadsRemovals(s *System, t *storage.Type) bool {
	return t.ID < len(a.removals) && a.removals[t.ID] != nil && slices.Contains(a.removals[t.ID].readers, s)
}

// AfterPhase adds something to do whenever the resources have followed the clock.
func (a *App) AfterPhase(do func()) {
	follow := a.onPhase
	a.onPhase = func(phase Phase) {
		follow(phase)
		do()
	}
}
