// Package search serves the sandbox, and can change in any release.
// It answers questions about the past: who wrote a value, what
// became of an entity, how a number went. None of them moves the timeline.
package search

import (
	"iter"
	"slices"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/history"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
)

// advancedByEngine reports whether a path lies in Time or Input, which the engine
// moves on as part of a system's step, and that system cannot have written it.
func advancedByEngine(path inspect.Path, after *inspect.World) bool {
	if path.Entity != 0 || path.Name != "Time" && path.Name != "Input" {
		return false
	}
	turn, ok := after.LastTurn()
	if !ok {
		return true
	}
	system, err := after.System(turn.System)
	return err != nil || !slices.Contains(system.Access().Writes.Resources, path.Name)
}

// Changes is inspect.Diff without the engine's own advance of Time and Input.
func Changes(before, after *inspect.World) iter.Seq[inspect.Change] {
	return func(yield func(inspect.Change) bool) {
		for change := range inspect.Diff(before, after) {
			if !advancedByEngine(change.Path, after) && !yield(change) {
				return
			}
		}
	}
}

// Stretches is history.History.Stretches, but at the very start it still has
// one, for the edits made there.
func Stretches(h *history.History, earliestFrame int) []history.Stretch {
	if h.Position() == (trace.Position{}) {
		return []history.Stretch{{}}
	}
	return h.Stretches(earliestFrame)
}

// Start as the earliest frame of a search takes in all of history.
const Start = -1
