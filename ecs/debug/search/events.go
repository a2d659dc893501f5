package search

import (
	"context"
	"iter"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/history"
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

// RecentNotes goes over the position's frame again, and over a few before it if that costs
// little. It returns their notes, apart from warnings and errors.
func RecentNotes(ctx context.Context, h *history.History) (notes []trace.Note, err error) {
	const maxFrames = 30
	var from trace.Position
	if frame := h.Position().Frame - max(1, h.CheapFrames(maxFrames)); frame >= 0 {
		from = h.EndOf(frame)
	}
	err = h.Scan(ctx, from, h.Position(), func(step replay.Step) bool {
		if step.First {
			notes = nil // The scan has started over.
		}
		for _, note := range step.Notes {
			if !note.IsProblem() {
				notes = append(notes, note)
			}
		}
		return true
	})
	return notes, err
}

// BlankEvent returns an event with its default values, or null if its fields are not known.
func BlankEvent(w *inspect.World, name string) value.Value {
	return (*core.World)(w).Types().Exact(storage.Event, name).Defaults()
}
