package search

import (
	"iter"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/history"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/core"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/storage"
)

// SentEvents yields the events of one name that were sent in a step. Notes give only
// the first few of a crowd, so it takes the rest from the world.
func SentEvents(step history.Step, name string) iter.Seq[inspect.Value] {
	return func(yield func(inspect.Value) bool) {
		for _, note := range step.Notes {
			if note.Kind != inspect.Sent || note.Subject != name {
				continue
			}
			if note.More == 0 && !yield(note.Value) {
				return
			}
			for i := range note.More {
				if !yield((*core.World)(step.World).SentEvent(name, note.Serial+i)) {
					return
				}
			}
		}
	}
}

// BlankEvent returns an event with its default values, or null if its fields are not known.
func BlankEvent(w *inspect.World, name string) inspect.Value {
	return (*core.World)(w).Types().Exact(storage.Event, name).Defaults()
}
