package stops

import (
	"fmt"
	"slices"

	"github.com/aymanbagabas/go-udiff/lcs"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/command"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
)

// FollowLines must follow a change of the code. It moves each stop on a line to where that line is now.
func (s *Set) FollowLines() {
	w := s.history.World()
	var kept []Stop
	for _, stop := range s.stops {
		if stop.IsOnLine() {
			line, remains := movedLine(stop.Line, stop.code, w.Stoppables())
			if !remains {
				s.history.Warn(fmt.Sprintf("left out the stop `%s`: the new code does not have that line", stop.Text))
				continue
			}
			stop.Line.Line, stop.code = line, w.Stoppables()
			stop.Text = command.Break{File: w.SpellFile(stop.Line.File), Line: line, Condition: stop.Condition}.String()
		}
		kept = append(kept, stop)
	}
	s.stops = kept
}

// movedLine finds a line of the old code in the new. A line that was changed is the one that stands in its place.
func movedLine(at trace.Source, oldCode, newCode []trace.Stoppable) (line int, remains bool) {
	before, after := linesOf(at.File, oldCode), linesOf(at.File, newCode)
	text := func(s trace.Stoppable) string { return s.Text }
	old := slices.IndexFunc(before, func(s trace.Stoppable) bool { return s.Source.Line == at.Line })
	now := old
	for _, change := range lcs.DiffLines(english.Words(before, text), english.Words(after, text)) {
		switch {
		case old >= change.End:
			now = change.ReplEnd + old - change.End
		case old >= change.Start:
			if now = change.ReplStart + old - change.Start; now >= change.ReplEnd {
				return 0, false
			}
		}
	}
	return after[now].Source.Line, true
}

// linesOf returns the first statement of each line of a file.
func linesOf(file string, code []trace.Stoppable) []trace.Stoppable {
	inFile := slices.DeleteFunc(slices.Clone(code), func(s trace.Stoppable) bool { return s.Source.File != file })
	return slices.CompactFunc(inFile, func(a, b trace.Stoppable) bool { return a.Source.Line == b.Source.Line })
}
