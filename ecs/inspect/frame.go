package inspect

import (
	"fmt"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/core"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
)

// A Turn is one system's place in a frame. A system in a fixed schedule has one in
// each fixed step, and a system that is skipped has one too.
type Turn struct {
	// System is the system's label.
	System   string
	Schedule ecs.Schedule
	// Step counts the frame's fixed steps from 1, and is 0 outside them.
	Step int
}

func turnOf(turn core.Turn) (Turn, bool) {
	if turn.System == nil {
		return Turn{}, false
	}
	return Turn{turn.System.Label, turn.System.Schedule, turn.Step}, true
}

// Position returns where the world stands.
func (w *World) Position() trace.Position { return w.core().Position() }

// FrameEnded reports whether the world stands after its frame's last system.
func (w *World) FrameEnded() bool { return w.core().FrameEnded() && w.core().Point() == nil }

// Turns returns the number of turns in this frame. It grows at the end of First if a state is to change.
func (w *World) Turns() int { return w.core().Turns() }

// Turn returns one of this frame's turns, counted from 0, if there is such a turn.
func (w *World) Turn(i int) (Turn, bool) {
	if i < 0 || i >= w.Turns() {
		return Turn{}, false
	}
	return turnOf(w.core().Turn(i))
}

// LastTurn returns the turn that has just been taken, if there is one.
func (w *World) LastTurn() (Turn, bool) { return w.Turn(w.Position().Turn - 1) }

// NextTurn returns the turn to be taken next, if there is one. At the end of a
// frame that depends on the duration of the next.
func (w *World) NextTurn(duration time.Duration) (Turn, bool) {
	return turnOf(w.core().NextTurn(duration))
}

// Where describes the position: "frame 12, Update, after walk, before shoot".
func (w *World) Where() string {
	text := fmt.Sprint("frame ", w.Position().Frame)
	if w.Turns() > 0 {
		// Between two schedules, the position counts as the end of the first.
		turn := w.core().Turn(max(0, w.Position().Turn-1))
		text += ", " + turn.System.Group().String()
		if turn.Step > 0 {
			text += fmt.Sprintf(", step %d of %d", turn.Step, w.core().Clock().Steps)
		}
	}
	if point, ok := w.Point(); ok {
		return text + ", " + w.whereInSystem(point)
	}
	if last, ok := w.LastTurn(); ok {
		text += ", after " + w.Title(last.System)
	}
	if next, ok := w.Turn(w.Position().Turn); ok {
		return text + ", before " + w.Title(next.System)
	}
	return text + ", end of frame"
}

// A Clock says how time has been turned into fixed steps.
type Clock struct {
	// Delta is this frame's duration after the clamp, and Elapsed the sum of all.
	Delta, Elapsed      time.Duration
	FixedStep, MaxDelta time.Duration
	// Accumulator holds the time that no fixed step has used yet.
	Accumulator time.Duration
	// Steps is the number of fixed steps in this frame, of at most MaxSteps. Begun
	// counts those that have begun, and TotalSteps those of all frames.
	Steps, MaxSteps, Begun, TotalSteps int
	// Clamped is all the time lost to MaxDelta, and Dropped that lost to MaxSteps.
	Clamped, Dropped time.Duration
}

// Clock returns the world's clock.
func (w *World) Clock() Clock {
	c := w.core().Clock()
	return Clock{
		Delta: c.Delta.Duration(), Elapsed: c.Elapsed.Duration(),
		FixedStep: c.Step.Duration(), MaxDelta: c.MaxDelta.Duration(), Accumulator: c.Accumulator.Duration(),
		Steps: c.Steps, MaxSteps: c.MaxSteps, Begun: c.Begun, TotalSteps: c.Total,
		Clamped: c.Clamped.Duration(), Dropped: c.Dropped.Duration(),
	}
}

// Point says where the world stands within a system, if the debugger has stepped into one.
// [World.Position] is then the end of that system.
func (w *World) Point() (trace.Point, bool) {
	if point := w.core().Point(); point != nil {
		return *point, true
	}
	return trace.Point{}, false
}

// whereInSystem describes a point: "in walk, row 3 of 20: Enemy 9v1, at walk.ts:8".
func (w *World) whereInSystem(point trace.Point) string {
	text := "in " + w.Title(point.System)
	if point.Row > 0 {
		what := fmt.Sprintf("a batch of %d entities", len(point.Entities))
		if len(point.Entities) == 1 {
			what = w.Label(point.Entities[0])
		}
		text += fmt.Sprintf(", row %d of %d: %s", point.Row, point.Rows, what)
	}
	if point.Line != nil {
		text += ", at " + w.SpellLine(point.Line.Source)
	}
	return text
}
