package stops

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/history"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/replay"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/search"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
)

// Two kinds of stop lie within a script's turn: one on a line, and one on an error, which lies at the
// statement that has thrown. A turn always runs to its end, and the timeline then goes back into it.

// A lineTrap notes where those stops are met in one turn.
type lineTrap struct {
	stops []Stop
	// In the turn that ends at bounded, only the statements between after and before count.
	bounded       trace.Position
	after, before int

	first, last hit
	// threw is set if a statement has thrown, even out of bounds.
	threw bool
}

// IsOnLine reports whether it stops before a line of a script.
func (s Stop) IsOnLine() bool { return s.Line.File != "" }

func (s *Set) has(kind func(Stop) bool) bool { return slices.ContainsFunc(s.stops, kind) }

// liesWithinTurns reports whether any stop may be met within a turn.
func (s *Set) liesWithinTurns() bool {
	return s.history.World().HasLines() && s.has(func(stop Stop) bool { return stop.IsOnLine() || stop.OnError })
}

func (s *Set) newTrap() *lineTrap { return &lineTrap{stops: s.stops, before: math.MaxInt} }

// trapAhead returns a trap for the statements after the timeline's place, and trapBehind one for those before it.
func (s *Set) trapAhead() *lineTrap {
	trap := s.newTrap()
	trap.bounded = s.history.Position()
	_, trap.after = s.history.Passed(history.ByLine)
	return trap
}

func (s *Set) trapBehind() *lineTrap {
	trap := s.newTrap()
	if s.history.Within().Index > 0 {
		before, _ := s.history.Passed(history.ByLine)
		trap.bounded, trap.before = s.history.Position(), before+1
	}
	return trap
}

// watch is a history.LineWatcher. It forgets the turn before.
func (t *lineTrap) watch(w *inspect.World) *trace.LineWatch {
	t.first, t.last, t.threw = hit{}, hit{}, false
	watch := &trace.LineWatch{
		Before: func(at trace.Statement) (needsLocals bool) {
			for i := range t.stops {
				if stop := &t.stops[i]; stop.isAt(at) && stop.condition == nil {
					t.meet(w, stop, at, "this line runs next")
				} else if stop.isAt(at) {
					needsLocals = true
				}
			}
			return needsLocals
		},
		Look: func(at trace.Statement, locals trace.Locals, _ func() trace.Line) {
			for i := range t.stops {
				if stop := &t.stops[i]; stop.isAt(at) && stop.condition != nil {
					t.ask(w, stop, at, locals)
				}
			}
		},
	}
	if i := slices.IndexFunc(t.stops, func(stop Stop) bool { return stop.OnError }); i >= 0 {
		watch.Threw = func(at trace.Statement) {
			t.threw = true
			t.meet(w, &t.stops[i], at, "this line fails")
		}
	}
	return watch
}

func (s *Stop) isAt(at trace.Statement) bool {
	return s.Line.Line == at.Source.Line && at.BeginsLine && s.Line.File == at.Source.File && s.search == nil
}

// ask also stops if the condition gives an error. That could not be found earlier, when its locals had no values.
func (t *lineTrap) ask(w *inspect.World, stop *Stop, at trace.Statement, locals trace.Locals) {
	switch holds, err := stop.condition.HoldsAtLine(w, locals); {
	case err != nil:
		t.meet(w, stop, at, "its condition has no answer here: "+err.Error())
	case holds:
		t.meet(w, stop, at, "this line runs next")
	}
}

func (t *lineTrap) meet(w *inspect.World, stop *Stop, at trace.Statement, happened string) {
	if w.Position() == t.bounded && (at.Index <= t.after || at.Index >= t.before) {
		return
	}
	met := hit{id: stop.ID, at: w.Position(), line: at.Index, happened: happened}
	// An error is told late, after any finally has run.
	if t.first.id == 0 || met.line < t.first.line {
		t.first = met
	}
	if met.line > t.last.line {
		t.last = met
	}
}

// enter goes to the line of a hit. If an error was met without a trap, it first looks for the line that has thrown.
func (s *Set) enter(ctx context.Context, met hit, back bool) (hit, error) {
	h, stop := s.history, s.find(met.id)
	if stop.OnError && met.line == 0 && h.World().HasLines() && !met.byEdit {
		trap := &lineTrap{stops: []Stop{*stop}}
		if err := h.FollowTurn(ctx, met.at, trap.watch); err != nil {
			return met, err
		}
		if met.line = trap.first.line; back {
			met.line = trap.last.line
		}
	}
	if met.line == 0 {
		return met, h.Seek(ctx, met.at)
	}
	if err := h.SeekWithin(ctx, met.at, history.Within{Unit: history.ByLine, Index: met.line}); err != nil {
		return met, err
	}
	met.system = ""
	if line := h.World().Line(); stop.OnError && line != nil && line.Throws != nil {
		failure := line.Throws
		author := search.Actor(replay.Step{World: h.World()}, failure.Observer)
		met.happened = fmt.Sprintf("%s fails in this line: %s", author.Titled(h.World()), failure.Text)
	}
	return met, nil
}
