package history

import (
	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
)

// A Unit is a length of step.
type Unit uint8

// The units. A move by frames or fixed steps lands on the end of one.
const (
	ByFrame Unit = iota
	ByFixedStep
	BySystem
)

// frameShape counts the systems in each part of a frame. With a frame's number of
// fixed steps, that tells its positions without running it.
type frameShape struct{ startup, first, fixed, rest int }

func shapeOf(w *inspect.World) (shape frameShape) {
	for _, system := range w.Systems() {
		switch {
		case system.Schedule == ecs.Startup:
			shape.startup++
		case system.Schedule == ecs.First:
			shape.first++
		case system.Schedule.Fixed():
			shape.fixed++
		default:
			shape.rest++
		}
	}
	return shape
}

func (t *Timeline) turns(frame int) int {
	if frame == 0 {
		return t.shape.startup
	}
	return t.shape.first + t.FixedSteps(frame)*t.shape.fixed + t.shape.rest
}

// EndOf returns the end of a frame that has begun.
func (t *Timeline) EndOf(frame int) inspect.Position {
	return inspect.Position{Frame: frame, Turn: t.turns(frame)}
}

// after returns the next position. Its frame must have begun.
func (t *Timeline) after(p inspect.Position) inspect.Position {
	if p.Turn < t.turns(p.Frame) {
		return inspect.Position{Frame: p.Frame, Turn: p.Turn + 1}
	}
	return inspect.Position{Frame: p.Frame + 1, Turn: min(1, t.turns(p.Frame+1))}
}

// Before returns the position before p, or p at the very start.
func (t *Timeline) Before(p inspect.Position) inspect.Position {
	if p.Frame > 0 && p.Turn <= 1 {
		return t.EndOf(p.Frame - 1)
	}
	return inspect.Position{Frame: p.Frame, Turn: max(0, p.Turn-1)}
}

// ends reports whether a unit ends at a position.
func (t *Timeline) ends(unit Unit, p inspect.Position) bool {
	frameEnds, steps := p.Turn == t.turns(p.Frame), t.FixedSteps(p.Frame)
	switch {
	case unit == BySystem:
		return true
	case unit == ByFrame:
		return frameEnds
	case t.shape.fixed == 0:
		// Steps without systems have no positions of their own.
		return frameEnds && steps > 0
	}
	inSteps := p.Turn - t.shape.first
	return inSteps > 0 && inSteps <= steps*t.shape.fixed && inSteps%t.shape.fixed == 0
}
