package panel

import (
	"slices"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/history"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/canvas"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/text"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/theme"
)

// A subject is a system, with the calls that lead to its error or to the line that runs next.
type subject struct {
	system inspect.System
	// line is nil unless the position is at one.
	line    *trace.Line
	calls   []trace.Call
	failure string
}

func subjectOf(v *View) subject {
	system, _ := v.World.System(v.System)
	if line := v.Point.Line; line != nil && system.Label == v.Point.System {
		s := subject{system: system, line: line, calls: line.Calls}
		if line.Throws != nil {
			s.failure = line.Throws.Text
		}
		return s
	}
	failures := v.problemsOf(system.Label, trace.Failed)
	if system.Outcome != trace.Errored || len(failures) == 0 {
		return subject{system: system}
	}
	latest := slices.MaxFunc(failures, func(a, b history.Problem) int { return a.Last.Compare(b.Last) })
	return subject{system: system, calls: callsOf(&latest.Note), failure: latest.Text}
}

// place is the innermost call, or else the system's own line.
func (s subject) place() trace.Source {
	if len(s.calls) > 0 {
		return s.calls[0].Source
	}
	return s.system.Source
}

// hasCallsToList is false at a line of the system's own function, which the title names.
func (s subject) hasCallsToList() bool { return len(s.calls) > 1 || s.line == nil && len(s.calls) > 0 }

// callsOf returns the stack of a warning or an error, or just its line if it has no stack.
func callsOf(note *trace.Note) []trace.Call {
	calls := note.Stack.Calls()
	if len(calls) == 0 && note.Source.File != "" {
		return []trace.Call{{Source: note.Source}}
	}
	return calls
}

// drawCalls writes an error and the calls that lead to it at the bottom of c, and returns the room left.
func drawCalls(c canvas.Canvas, th *theme.Theme, about subject, shown trace.Source) canvas.Canvas {
	var failure []string
	if width, _ := c.Size(); about.failure != "" && about.line != nil {
		// Events does not have the error yet, so it is written out here.
		if failure = text.Wrap(english.Safe("✗ "+about.failure), max(1, width-2)); len(failure) > 2 {
			failure = []string{failure[0], strings.Join(failure[1:], " ")}
		}
	} else if about.failure != "" && len(about.calls) > 0 {
		failure = []string{"✗ " + about.failure}
	}
	rows, hasCalls := len(failure), about.hasCallsToList()
	if hasCalls {
		rows++
	}
	above, below := splitBottom(c, th, rows)
	for y, words := range failure {
		penAt(padded(below), y).put(th.Error, words)
	}
	if !hasCalls {
		return above
	}
	pen := penAt(padded(below), rows-1).skip(2)
	// A long stack begins one call before the one on show.
	first := max(0, slices.IndexFunc(about.calls, func(call trace.Call) bool { return call.Source == shown })-1)
	for i, call := range about.calls[first:] {
		ink, place := th.Muted, call.Source.String()
		if call.Source == shown {
			ink = th.Strong
		}
		if about.line != nil {
			place = call.Source.WithoutColumn()
		}
		if i+first > 0 {
			pen.put(th.Faint, " ← ")
		}
		pen.put(ink, strings.TrimSpace(call.Function+" "+place))
	}
	return above
}
