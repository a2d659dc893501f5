package host

import (
	"maps"
	"slices"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/bundle"
)

// A trail is the way that one call has taken through its function. Each pass of a loop
// replaces the one before, so a trail is never longer than the function.
type trail struct {
	// ran has the results of each statement that has run, by its number. The parameters come under entry.
	ran map[int][]trace.Result
	// isPartial is set for a generator that began before anybody followed it. from is then the first statement that was seen.
	isPartial bool
	from      int
}

const entry = -1

func numberOf(hook *bundle.Hook) int {
	if hook.Statement == nil {
		return entry
	}
	return hook.Statement.Number
}

func (t *trail) note(hook *bundle.Hook) {
	number := numberOf(hook)
	if t.ran == nil {
		t.ran = map[int][]trace.Result{}
		if t.isPartial {
			t.from = number
		}
	}
	switch hook.Event {
	case bundle.BeginsPass:
		for inner := number; inner < hook.Statement.End; inner++ {
			delete(t.ran, inner)
		}
		t.from = min(t.from, number)
	case bundle.Repeats:
		return // The head keeps the variables of the pass that has ended.
	}
	t.ran[number] = nil
}

func (t *trail) keep(hook *bundle.Hook, results []trace.Result) { t.ran[numberOf(hook)] = results }

func (t *trail) results() (all []trace.Result) {
	for _, number := range slices.Sorted(maps.Keys(t.ran)) {
		all = append(all, t.ran[number]...)
	}
	return all
}

// skipped returns the statements that the call has passed without running them.
func (t *trail) skipped(at *bundle.Hook) (spans []trace.Span) {
	reached, statements := at.Statement.Number, at.Routine.Statements
	if at.Event == bundle.Repeats {
		reached = at.Statement.End
	}
	for number := t.from; number < reached; number++ {
		if _, ran := t.ran[number]; ran || statements[number].End > at.Statement.Number && number <= at.Statement.Number {
			continue
		}
		span := statements[number].Span
		// It ends where the next statement on its line begins.
		if next := statements[number].End; next < len(statements) && statements[next].From.Line == span.To.Line {
			span.To.Column = statements[next].From.Column - 1
		}
		spans = append(spans, span)
	}
	return spans
}
