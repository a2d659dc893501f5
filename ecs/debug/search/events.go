package search

import (
	"iter"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/replay"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/core"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/storage"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
)

// EventsOf yields a note for each event of one name that was sent or triggered in a step. A
// turn notes only the first few that it sends, so it takes the rest from the world.
func EventsOf(step replay.Step, name string) iter.Seq[trace.Note] {
	return func(yield func(trace.Note) bool) {
		for _, note := range step.Notes {
			if note.Kind != trace.Sent && note.Kind != trace.Triggered || note.Subject != name {
				continue
			}
			for i := range max(1, note.More) {
				if note.More > 0 {
					note.Value = (*core.World)(step.World).SentEvent(name, note.Serial+i)
				}
				if !yield(note) {
					return
				}
			}
		}
	}
}

// BlankEvent returns an event with its default values, or null if its fields are not known.
func BlankEvent(w *inspect.World, name string) value.Value {
	return (*core.World)(w).Types().Exact(storage.Event, name).Defaults()
}
