package history

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/replay"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
)

// This file steps through the rows and the lines of a system.
//
// History does not hold those. While the timeline is within a system, that system
// has run to its end already, and the timeline's moment is the one just after it.
// Only the world on show is an earlier one, from within the turn. So an edit
// applies at the system's end, and stepping by rows or lines cannot change a run.

// Within says where a timeline stands in the turn before its position: after a row, or
// before a line. Both count from 1. The zero value stands for the end of that turn.
type Within struct {
	Unit  Unit
	Index int
}

// maxFramesWithoutLines bounds the search for the next line, in a script that has nothing left to run.
const maxFramesWithoutLines = 600

// Within returns where the timeline stands in a turn.
func (c *Cursor) Within() Within {
	if c.point == nil {
		return Within{}
	}
	unit := c.point.capture.unit
	return Within{unit, c.point.passed.of(unit)}
}

// Passed counts the rows or lines of the timeline's turn that lie before it, and those that lie
// at or before it. Between systems both are zero.
func (c *Cursor) Passed(unit Unit) (before, upTo int) {
	if c.point == nil {
		return 0, 0
	}
	upTo = c.point.passed.of(unit)
	if c.point.capture.unit == unit {
		return upTo - 1, upTo
	}
	return upTo, upTo
}

// forwardWithin goes forwards by rows or lines. The end of a system is one more step after its last row.
func (h *History) forwardWithin(ctx context.Context, unit Unit, n int, visit func(replay.Step) bool) error {
	start, startsWithin := h.now.Position, h.Within()
	for lastLine := start.Frame; n > 0; {
		if h.point == nil && visit != nil && !visit(replay.Step{World: h.World(), First: true}) {
			return nil
		}
		_, passed := h.Passed(unit)
		at, turn, err := h.turnAhead(ctx, Within{unit, n})
		if err != nil {
			return err
		}
		left := turn.of(unit) - passed
		if n <= left {
			return h.seekWithin(ctx, at, Within{unit, passed + n}, false)
		}
		if going, err := h.finishTurn(ctx, at, visit); !going {
			return err
		}
		n -= left
		switch {
		case unit == ByRow:
			n--
		case turn.lines > 0:
			lastLine = at.Frame
		case at.Frame-lastLine > maxFramesWithoutLines:
			return errors.Join(errNoLines("next", "continue"), h.SeekWithin(ctx, start, startsWithin))
		}
	}
	return nil
}

// ErrNoLine ends a step by line that finds none. The timeline then stands where it did.
var ErrNoLine = errors.New("no line of the script runs")

func errNoLines(direction, run string) error {
	return fmt.Errorf("%w in the %s %d frames. To look further, use `break line` and `%s`", ErrNoLine, direction, maxFramesWithoutLines, run)
}

// turnAhead returns the end of the turn that is under way or comes next, and counts its rows and lines.
// If that turn is new to history it runs it, and captures it on the way.
func (h *History) turnAhead(ctx context.Context, wanted Within) (end trace.Position, counts tally, err error) {
	switch {
	case h.point != nil:
		return h.now.Position, h.point.capture.passed, nil
	case h.now != h.head && h.now.Position != h.head.Position:
		end = h.after(h.now.Position)
		captured, err := h.captureOf(ctx, end, wanted, false)
		return end, captured.passed, err
	}
	if err := h.goToHead(ctx); err != nil {
		return end, counts, err
	}
	captured := h.newCapture(h.now, wanted, false)
	defer h.past.captureInto(captured)()
	if err = h.forward(ctx, BySystem, 1, Stepping, nil); err == nil {
		h.capture = captured
	}
	return h.now.Position, captured.passed, err
}

// finishTurn goes to the end of a turn that has been run, and past the edits made there.
// It shows visit that turn, and reports whether to go on.
func (c *Cursor) finishTurn(ctx context.Context, end trace.Position, visit func(replay.Step) bool) (going bool, err error) {
	going = true
	if visit != nil {
		err = c.past.scan(ctx, c.momentAt(c.Before(end)), c.momentAt(end), func(step replay.Step) bool {
			if step.First {
				// The move began within the system, so what lay before it is not ahead any more.
				step.World = atPoint(step.World.Snapshot(nil), &trace.Point{})
			}
			going = visit(step) && going
			return true
		})
	}
	if err == nil {
		err = c.show(ctx, c.momentAt(end))
	}
	return going && err == nil, err
}

// backWithin goes back by rows or lines. The beginning of a system is one more step before its first row.
func (c *Cursor) backWithin(ctx context.Context, unit Unit, n int) (err error) {
	at := c.now.Position
	for lastLine := at.Frame; n > 0 && at != (trace.Position{}); at = c.Before(at) {
		left, _ := c.Passed(unit)
		if c.point == nil || at != c.now.Position {
			if left, err = c.count(ctx, at, unit); err != nil {
				return err
			}
		}
		if n <= left {
			return c.seekWithin(ctx, at, Within{unit, left - n + 1}, true)
		}
		n -= left
		switch {
		case unit == ByRow:
			n--
		case left > 0:
			lastLine = at.Frame
		case lastLine-at.Frame > maxFramesWithoutLines:
			return errNoLines("previous", "reverse")
		}
	}
	return c.show(ctx, c.momentAt(at))
}

// count counts the rows or lines of the turn before a position.
func (c *Cursor) count(ctx context.Context, at trace.Position, unit Unit) (int, error) {
	captured, err := c.captureOf(ctx, at, Within{Unit: unit}, false)
	if isOverrunAt(err, at) {
		return 0, nil
	}
	return captured.passed.of(unit), err
}

// isOverrunAt reports whether err says that a turn was stopped for time. That cannot be run again, so it has no rows or lines.
func isOverrunAt(err error, at trace.Position) bool {
	overrun, ok := errors.AsType[*OverrunError](err)
	return ok && overrun.Note.At == at
}

// SeekWithin goes into the turn before a position. If that has no such row or line, it goes to the turn's end.
func (h *History) SeekWithin(ctx context.Context, at trace.Position, within Within) error {
	if within.Index == 0 || h.clamp(at).Compare(h.head.Position) > 0 {
		if err := h.Seek(ctx, at); err != nil || within.Index == 0 {
			return err
		}
	}
	defer h.moved()
	if at = h.clamp(at); at == (trace.Position{}) {
		return h.show(ctx, h.momentAt(at))
	}
	return h.seekWithin(ctx, at, within, false)
}

// seekWithin is SeekWithin for a turn that has been run. After an error it has not moved.
func (c *Cursor) seekWithin(ctx context.Context, at trace.Position, within Within, backwards bool) error {
	captured, err := c.captureOf(ctx, at, within, backwards)
	if err != nil {
		return err
	}
	found := captured.find(within)
	if found == nil {
		return c.show(ctx, c.momentAt(at))
	}
	c.past.leaveHead()
	c.now, c.point, c.past.shown = c.arrivalAt(at), found, found.world
	return nil
}

// captureOf returns a capture of the turn before a position. It has the wanted point, if there is one.
func (c *Cursor) captureOf(ctx context.Context, at trace.Position, wanted Within, backwards bool) (*capture, error) {
	from := c.momentAt(c.Before(at))
	if held := c.capture; held != nil && held.from == from {
		if wanted.Index == 0 || wanted.Index > held.passed.of(wanted.Unit) || held.find(wanted) != nil {
			return held, nil
		}
	}
	captured := c.newCapture(from, wanted, backwards)
	defer c.past.captureInto(captured)()
	c.past.leaveHead()
	began := time.Now()
	err := c.past.replayTurn(ctx, from, c.arrivalAt(at))
	if err == nil {
		c.capture, captured.rerun = captured, time.Since(began)-captured.took
	}
	return captured, err
}

// newCapture reaches further in the direction in which the steps are going.
func (c *Cursor) newCapture(from moment, wanted Within, backwards bool) *capture {
	behind := c.capture.span() / 4
	ahead := 3 * behind
	if backwards {
		behind, ahead = ahead, behind
	}
	return &capture{request: request{
		from: from, unit: wanted.Unit, first: wanted.Index - behind, wanted: wanted.Index, last: wanted.Index + ahead, allowed: c.capture.nextAllowance(),
	}}
}
