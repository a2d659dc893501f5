package history

import (
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/replay"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
)

// This file counts positions: which one comes next, and where a frame or a fixed step ends.

// A Unit is a length of step.
type Unit uint8

// The units. A move by frames or fixed steps lands on the end of one.
const (
	ByFrame Unit = iota
	ByFixedStep
	BySystem
	// ByRow steps through the rows of a system's outermost query loops, and then to its end.
	ByRow
	// ByLine steps through the statements of a script, and on into the next system.
	ByLine
)

// IsWithinTurn reports whether a step by the unit can end within a system.
func (u Unit) IsWithinTurn() bool { return u == ByRow || u == ByLine }

// A frameLayout says how a frame's turns are divided. It is learned as the frame
// runs, because a change of state adds turns to it.
type frameLayout struct {
	turns, steps int32
	// beforeSteps counts the turns before the first fixed step, and perStep those in each step.
	beforeSteps, perStep int32
}

func layoutOf(w *inspect.World) frameLayout {
	layout := frameLayout{turns: int32(w.Turns()), steps: int32(w.Clock().Steps)}
	for i := 0; layout.steps > 0 && i < w.Turns(); i++ {
		switch turn, _ := w.Turn(i); {
		case turn.Step == 1:
			layout.perStep++
		case layout.perStep == 0:
			layout.beforeSteps++
		default:
			return layout
		}
	}
	return layout
}

// layout guesses that a frame which has not begun will be like the latest.
func (t *Track) layout(frame int) frameLayout { return t.layouts[min(frame, len(t.layouts)-1)] }

func (t *Track) turns(frame int) int { return int(t.layout(frame).turns) }

// FixedSteps returns the number of fixed steps in a frame, or 0 if it has not begun.
func (t *Track) FixedSteps(frame int) int {
	if frame < 0 || frame >= len(t.layouts) {
		return 0
	}
	return int(t.layouts[frame].steps)
}

// EndOf returns the end of a frame that has begun.
func (t *Track) EndOf(frame int) trace.Position {
	return trace.Position{Frame: frame, Turn: t.turns(frame)}
}

// Portable writes the end of a frame as EndOfFrame, which means the same under other code.
func (t *Track) Portable(p trace.Position) trace.Position {
	if p.Frame <= t.head.Frame && p == t.EndOf(p.Frame) {
		p.Turn = replay.EndOfFrame
	}
	return p
}

// clamp takes a turn beyond its frame's last for the frame's end. It is exact once the frame has ended.
func (t *Track) clamp(p trace.Position) trace.Position {
	if p.Frame > 0 {
		p.Turn = max(1, p.Turn) // a frame begins with its first turn
	}
	return trace.Position{Frame: p.Frame, Turn: min(p.Turn, t.turns(p.Frame))}
}

// after returns the next position. Its frame must have begun.
func (t *Track) after(p trace.Position) trace.Position {
	if p.Turn < t.turns(p.Frame) {
		return trace.Position{Frame: p.Frame, Turn: p.Turn + 1}
	}
	if p.Frame == t.head.Frame {
		return trace.Position{Frame: p.Frame + 1, Turn: 1}
	}
	return t.clamp(trace.Position{Frame: p.Frame + 1, Turn: 1})
}

// Before returns the position before p, or p at the very start.
func (t *Track) Before(p trace.Position) trace.Position {
	if p.Frame > 0 && p.Turn <= 1 {
		return t.EndOf(p.Frame - 1)
	}
	return trace.Position{Frame: p.Frame, Turn: max(0, p.Turn-1)}
}

// endsUnit reports whether a unit ends at a position.
func (t *Track) endsUnit(unit Unit, p trace.Position) bool {
	layout, turn := t.layout(p.Frame), int32(p.Turn)
	switch {
	case unit == BySystem:
		return true
	case unit == ByFrame:
		return turn == layout.turns
	case layout.perStep == 0:
		// Steps without systems have no positions of their own.
		return turn == layout.turns && layout.steps > 0
	}
	inSteps := turn - layout.beforeSteps
	return inSteps > 0 && inSteps <= layout.steps*layout.perStep && inSteps%layout.perStep == 0
}

// mayEndUnit guesses whether a unit will end at the position after the head.
// Nothing is known yet about the turns of frame 1, so its first turn may end any unit.
func (t *Track) mayEndUnit(unit Unit) bool {
	next := t.after(t.head.Position)
	return t.endsUnit(unit, next) || next.Frame == 1 && next.Turn == 1
}
