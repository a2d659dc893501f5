package core

import (
	"slices"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/storage"
)

// An Effect is a kind of change that a system has been seen to make. Its signature does not
// tell of these: Commands and the World can change anything.
type Effect struct {
	// An entity has gone from one set of components to another. From is nil for a spawn, To for a despawn.
	From, To *storage.Layout
	// Written is a component that was replaced, or that was to be removed and was not there.
	// Without an entity, it is a resource or a relation.
	Written *storage.Type
	// Observer is an observer that the system has set off.
	Observer *System
}

// effects holds those of one system, each once.
type effects struct {
	list []Effect
	seen map[Effect]bool
}

// Most systems have no more than fewEffects. Searching those saves a look in the map, which
// would make a command a third slower.
const fewEffects = 8

// Effects returns what the system and the observers that it has set off have done in this App.
// They are collected only while the listener wants activity. The list only grows.
func (s *System) Effects() []Effect { return s.effects.list }

// NoteWrite tells the debugger that the running system has written a resource which it has not asked for.
func (a *App) NoteWrite(resource *storage.Type) { a.noteEffect(Effect{Written: resource}) }

func (a *App) noteEffect(effect Effect) {
	if a.notes.activity && a.system != nil {
		a.system.effects.add(effect)
	}
}

func (e *effects) add(effect Effect) {
	if slices.Contains(e.list[:min(len(e.list), fewEffects)], effect) {
		return
	}
	if e.seen == nil {
		e.seen = map[Effect]bool{}
	}
	if !e.seen[effect] {
		e.seen[effect], e.list = true, append(e.list, effect)
	}
}
