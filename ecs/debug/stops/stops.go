// Package stops serves the sandbox, and can change in any release.
// It runs a timeline forwards or backwards to the next breakpoint or
// watchpoint. A stop lies at the same positions in both directions.
package stops

import (
	"fmt"
	"slices"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/history"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/expression"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/replay"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
)

// A Stop is a breakpoint or a watchpoint.
type Stop struct {
	ID int
	// Text is the console line that sets it.
	Text string
	// System is the label of the system that it stops before, if it is that kind.
	System string
	// Frames holds those in which it has stopped the run, in order.
	Frames []int
	// Event is the one that it stops after, and OnError is set if it stops after a failure.
	Event   string
	OnError bool
	// OnObserver is set if the System is an observer. It then stops after the turn in which that ran.
	OnObserver bool
	// Line is the file and the line of a script that it stops before, if it is that kind.
	Line trace.Source
	// Condition narrows a stop on a System, a Line or an Event, or stands alone.
	Condition string
	// Watched is the expression of a watchpoint.
	Watched string

	// A stop on a System or a Line has a condition, which may be nil. Any other has a trigger.
	condition *expression.Expression
	trigger   trigger
	// code has the statements of the script in which Line is counted.
	code []trace.Stoppable
	// search is set while it waits for its entities after a reload, and does not stop.
	search *entitySearch
}

// A Set holds the stops of one timeline.
type Set struct {
	history *history.History
	// upcoming tells what a frame beyond the journal will be.
	upcoming func(frame int) inspect.Frame
	stops    []Stop
	lastID   int
	// latest is where the run last stopped, and before which system, if at a breakpoint.
	latest hit
}

// A hit is a stop that has been met.
type hit struct {
	id       int
	at       trace.Position
	system   string
	happened string
	// line is the index of the statement that it lies before, in the turn that ends at at. It is zero between systems.
	line   int
	byEdit bool
}

// New returns an empty set.
func New(h *history.History, upcoming func(frame int) inspect.Frame) *Set {
	s := &Set{history: h, upcoming: upcoming}
	h.Signals.Made.Listen(func(replay.Step) { s.findEntities() })
	h.Signals.FutureChanged.Listen(s.forgetHitsAfter)
	return s
}

// All returns the stops, oldest first.
func (s *Set) All() []Stop { return slices.Clone(s.stops) }

// Add gives a stop its id. If there is one with the same Text, it returns that.
func (s *Set) Add(stop Stop) (Stop, error) {
	if at := slices.IndexFunc(s.stops, func(other Stop) bool { return other.Text == stop.Text }); at >= 0 {
		return s.stops[at], nil
	}
	if err := stop.compile(); err != nil {
		return Stop{}, err
	}
	if stop.IsOnLine() {
		stop.code = s.history.World().Stoppables()
	}
	s.lastID++
	stop.ID = s.lastID
	s.stops = append(s.stops, stop)
	return stop, nil
}

// Delete removes the stop with an id, if there is one.
func (s *Set) Delete(id int) {
	s.stops = slices.DeleteFunc(s.stops, func(stop Stop) bool { return stop.ID == id })
}

// Waiting returns the system whose breakpoint holds the run at its position, or "".
func (s *Set) Waiting() string {
	if s.latest.at != s.history.Position() {
		return ""
	}
	return s.latest.system
}

// WaitFor holds the run before a system as a breakpoint would, so that going on moves past it.
func (s *Set) WaitFor(system string) { s.latest = hit{at: s.history.Position(), system: system} }

// Moved must be called after a move that passes over stops. If the run has left a stop, it can stop there again.
func (s *Set) Moved() {
	if s.latest.at != s.history.Position() {
		s.latest = hit{}
	}
}

func (s *Set) forgetHitsAfter(at trace.Position) {
	for i, stop := range s.stops {
		kept, _ := slices.BinarySearch(stop.Frames, at.Frame+1)
		s.stops[i].Frames = stop.Frames[:kept:kept]
	}
}

func (s *Set) find(id int) *Stop {
	return &s.stops[slices.IndexFunc(s.stops, func(stop Stop) bool { return stop.ID == id })]
}

// arrive notes that the run has stopped, and says why.
func (s *Set) arrive(at hit) string {
	s.latest = at
	stop := s.find(at.id)
	if i, known := slices.BinarySearch(stop.Frames, at.at.Frame); !known {
		stop.Frames = slices.Insert(slices.Clip(stop.Frames), i, at.at.Frame)
	}
	return fmt.Sprintf("stop %d (%s): %s", stop.ID, stop.Text, at.happened)
}

// triggered shows a step to every trigger, and returns the first that fires. An error that a trap has seen is left to that.
func (s *Set) triggered(step replay.Step, trap *lineTrap) (first hit) {
	for _, stop := range s.stops {
		if stop.trigger == nil || stop.search != nil || stop.OnError && trap.threw && step.Edit == nil {
			continue
		}
		if happened := stop.trigger(step); happened != "" && first.id == 0 {
			first = hit{id: stop.ID, at: step.World.Position(), happened: happened, byEdit: step.Edit != nil}
		}
	}
	return first
}

// breakpoint returns the hit at a position before a turn, if its system has a
// breakpoint and is not disabled. holds says whether a stop's condition is true there.
func (s *Set) breakpoint(w *inspect.World, turn inspect.Turn, at trace.Position, holds func(Stop) bool) hit {
	for _, stop := range s.stops {
		if !stop.isBeforeSystem() || stop.search != nil || stop.System != turn.System || !holds(stop) {
			continue
		}
		if system, err := w.System(turn.System); err == nil && !system.Disabled {
			return hit{id: stop.ID, at: at, system: turn.System, happened: w.Title(turn.System) + " runs next"}
		}
	}
	return hit{}
}

func (s Stop) isBeforeSystem() bool { return s.System != "" && !s.OnObserver }

// holdsIn reports whether a breakpoint has no condition, or one that is true in a world.
func (s Stop) holdsIn(w *inspect.World) bool { return s.condition == nil || isTrue(s.condition, w) }
