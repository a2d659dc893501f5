// Package search serves the sandbox, and can change in any release.
// It answers questions about the past: who wrote a value, what
// became of an entity, how a number went. None of them moves the timeline.
package search

import (
	"iter"
	"slices"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/expression"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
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

// Start as the earliest frame of a search takes in all of history.
const Start = -1

// shortValue is the length up to which a changed value is shown whole.
const shortValue = 50

// Narrow returns the part of a changed value that is worth reading. Of a long value that is
// the part that holds all changes or, if that is still too long to show, the first change.
// more counts those that it leaves out.
func Narrow(before, after value.Value) (fields []string, was, is value.Value, more int) {
	fields, first, changes := differences(before, after)
	for depth := range len(fields) + 1 {
		was, _ = expression.Within(before, fields[:depth])
		is, _ = expression.Within(after, fields[:depth])
		if isShort(was, shortValue) || depth == len(fields) && isShort(was, 2*shortValue) {
			return fields[:depth], was, is, 0
		}
	}
	was, _ = expression.Within(before, first)
	is, _ = expression.Within(after, first)
	return first, was, is, max(0, changes-1)
}

// differences returns the fields that all changes have in common, those of the first, and their number.
func differences(before, after value.Value) (common, first []string, count int) {
	value.Differences(before, after, nil, func(changed []string, _, _ value.Value) bool {
		if count == 0 {
			first, common = changed, changed
		}
		count++
		common = commonPrefix(common, changed)
		return true
	})
	return common, first, count
}

func commonPrefix(a, b []string) []string {
	n := 0
	for n < min(len(a), len(b)) && a[n] == b[n] {
		n++
	}
	return a[:n]
}

// isShort reports whether a value can be written whole in some number of bytes.
func isShort(v value.Value, limit int) bool {
	text := v.String()
	return len(text) <= limit && !strings.Contains(text, "…")
}

// AndMore ends a sentence about the first of some changes.
func AndMore(more int) string {
	if more == 0 {
		return ""
	}
	return ", and " + english.Count(more, "more change")
}
