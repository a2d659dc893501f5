// Package stops runs a timeline forwards or backwards to the next breakpoint or
// watchpoint. A stop lies at the same positions in both directions.
package stops

import (
	"fmt"
	"slices"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/history"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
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

	trigger Trigger
}

// A Set holds the stops of one timeline.
type Set struct {
	history *history.Timeline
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
	at       inspect.Position
	system   string
	happened string
}

// New returns an empty set.
func New(h *history.Timeline, upcoming func(frame int) inspect.Frame) *Set {
	s := &Set{history: h, upcoming: upcoming}
	h.Listen(s)
	return s
}

// Adopt takes over the stops of another timeline, apart from where they have hit.
func (s *Set) Adopt(other *Set) {
	s.stops, s.lastID = other.All(), other.lastID
	for i := range s.stops {
		s.stops[i].Frames = nil
	}
}

// All returns the stops, oldest first.
func (s *Set) All() []Stop { return slices.Clone(s.stops) }

// Before adds a breakpoint on a system, and returns its id.
func (s *Set) Before(text, system string) int { return s.add(Stop{Text: text, System: system}) }

// After adds a stop for a trigger, and returns its id.
func (s *Set) After(text string, trigger Trigger) int {
	return s.add(Stop{Text: text, trigger: trigger})
}

func (s *Set) add(stop Stop) int {
	if at := slices.IndexFunc(s.stops, func(other Stop) bool { return other.Text == stop.Text }); at >= 0 {
		return s.stops[at].ID
	}
	s.lastID++
	stop.ID = s.lastID
	s.stops = append(s.stops, stop)
	return stop.ID
}

// Delete removes a stop and returns it, if there is one with that id.
func (s *Set) Delete(id int) (Stop, bool) {
	at := s.index(id)
	if at < 0 {
		return Stop{}, false
	}
	stop := s.stops[at]
	s.stops = slices.Delete(s.stops, at, at+1)
	return stop, true
}

func (s *Set) index(id int) int {
	return slices.IndexFunc(s.stops, func(stop Stop) bool { return stop.ID == id })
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

// Moved must follow a move that passes over stops. One that is left counts again.
func (s *Set) Moved() {
	if s.latest.at != s.history.Position() {
		s.latest = hit{}
	}
}

// Made implements history.Listener.
func (s *Set) Made(history.Step) {}

// Cut implements history.Listener.
func (s *Set) Cut() {
	for i, stop := range s.stops {
		kept, _ := slices.BinarySearch(stop.Frames, s.history.Position().Frame+1)
		s.stops[i].Frames = stop.Frames[:kept:kept]
	}
}

// arrive notes that the run has stopped, and says why.
func (s *Set) arrive(at hit) string {
	s.latest = at
	stop := &s.stops[s.index(at.id)]
	if i, known := slices.BinarySearch(stop.Frames, at.at.Frame); !known {
		stop.Frames = slices.Insert(slices.Clip(stop.Frames), i, at.at.Frame)
	}
	return fmt.Sprintf("stop %d (%s): %s", stop.ID, stop.Text, at.happened)
}

// triggered shows a step to every trigger, and returns the first that fires.
func (s *Set) triggered(step history.Step) (first hit) {
	for _, stop := range s.stops {
		if stop.trigger == nil {
			continue
		}
		if happened := stop.trigger(step); happened != "" && first.id == 0 {
			first = hit{id: stop.ID, at: step.World.Position(), happened: happened}
		}
	}
	return first
}

// breakpoint returns the hit at a position before a turn, if its system has a
// breakpoint and is not disabled.
func (s *Set) breakpoint(w *inspect.World, turn inspect.Turn, at inspect.Position) hit {
	for _, stop := range s.stops {
		if stop.trigger != nil || stop.System != turn.System {
			continue
		}
		if system, err := w.System(turn.System); err == nil && !system.Disabled {
			return hit{stop.ID, at, turn.System, turn.System + " runs next"}
		}
	}
	return hit{}
}
