package history

import (
	"context"
	"errors"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/replay"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
)

// This file steps through the rows of a system.
//
// Rows are no part of history. While the timeline is within a system, that system
// has run to its end already, and the timeline's moment is the one just after it.
// Only the world on show is an earlier one, from between two rows. So an edit
// applies at the system's end, and stepping by rows cannot change a run.

// RowIndex returns the row at which the timeline stands, from 1, or 0 between systems.
func (c *Cursor) RowIndex() int { return c.row }

// currentRow returns nil between systems.
func (c *Cursor) currentRow() *capturedRow {
	if c.row == 0 {
		return nil
	}
	return c.capture.rows[c.row]
}

// forwardByRows counts the end of a system as one more step after its last row.
func (h *History) forwardByRows(ctx context.Context, n int, visit func(replay.Step) bool) error {
	for n > 0 {
		passed := h.row
		if passed == 0 {
			if visit != nil && !visit(replay.Step{World: h.World(), First: true}) {
				return nil
			}
			if err := h.takeTurnWithRows(ctx, n); err != nil {
				return err
			}
		}
		if passed+n <= h.capture.count {
			return h.seekRow(ctx, h.now.Position, passed+n, false)
		}
		n -= h.capture.count - passed + 1
		if going, err := h.finishTurn(ctx, visit); !going {
			return err
		}
	}
	return nil
}

// takeTurnWithRows goes on by one system, and captures its rows on the way if it is new.
func (h *History) takeTurnWithRows(ctx context.Context, wanted int) error {
	from := h.now
	if from != h.head {
		at := h.after(from.Position)
		capture, err := h.rowsOf(ctx, at, wanted, false)
		if err != nil {
			return err
		}
		h.capture = capture
		return h.show(ctx, h.momentAt(at))
	}
	if err := h.goToHead(ctx); err != nil {
		return err
	}
	capture := h.newCapture(h.now, wanted, false)
	h.past.capture = capture
	defer func() { h.past.capture = nil }()
	err := h.forward(ctx, BySystem, 1, Stepping, nil)
	if h.now.Position != from.Position {
		h.capture = capture
	}
	return err
}

// finishTurn goes to the end of the system before the timeline's position, and past
// the edits made there. It shows visit that turn, and reports whether to go on.
func (c *Cursor) finishTurn(ctx context.Context, visit func(replay.Step) bool) (going bool, err error) {
	at := c.now.Position
	going = true
	if visit != nil {
		err = c.past.scan(ctx, c.momentAt(c.Before(at)), c.momentAt(at), func(step replay.Step) bool {
			if step.First {
				// The move began within the system, so what lay before it is not ahead any more.
				step.World = atRow(step.World.Snapshot(nil), &trace.Row{})
			}
			going = visit(step) && going
			return true
		})
	}
	if err == nil {
		err = c.show(ctx, c.momentAt(at))
	}
	return going && err == nil, err
}

func (c *Cursor) backByRows(ctx context.Context, n int) error {
	at, row := c.now.Position, c.row
	for n > 0 && at != (trace.Position{}) {
		if row == 0 {
			count, err := c.countRows(ctx, at)
			if err != nil {
				return err
			}
			row = count + 1
		}
		if n < row {
			return c.seekRow(ctx, at, row-n, true)
		}
		at, n, row = c.Before(at), n-row, 0
	}
	return c.show(ctx, c.momentAt(at))
}

// countRows takes a system that was stopped for time to have none, since it cannot be run again.
func (c *Cursor) countRows(ctx context.Context, at trace.Position) (int, error) {
	capture, err := c.rowsOf(ctx, at, 0, false)
	if overrun, ok := errors.AsType[*OverrunError](err); ok && overrun.Note.At == at {
		return 0, nil
	}
	if err != nil {
		return 0, err
	}
	if c.row == 0 {
		c.capture = capture
	}
	return capture.count, nil
}

// SeekRow goes to a row of the system just before the timeline's position. If it
// has no such row, the timeline stays at its end.
func (h *History) SeekRow(ctx context.Context, row int) error {
	defer h.moved()
	if row < 1 || h.now.Position == (trace.Position{}) {
		return nil
	}
	return h.seekRow(ctx, h.now.Position, row, false)
}

// seekRow goes to a row of the turn before a position. After an error it has not moved.
func (c *Cursor) seekRow(ctx context.Context, at trace.Position, row int, backwards bool) error {
	capture, err := c.rowsOf(ctx, at, row, backwards)
	if err != nil || row > capture.count {
		return err
	}
	c.past.leaveHead()
	c.now, c.capture, c.row, c.past.shown = c.arrivalAt(at), capture, row, capture.rows[row].after
	return nil
}

// rowsOf returns a capture of the turn before a position. It has the wanted row, if there is one.
func (c *Cursor) rowsOf(ctx context.Context, at trace.Position, wanted int, backwards bool) (*rowCapture, error) {
	from := c.momentAt(c.Before(at))
	if held := c.capture; held != nil && held.from == from && (wanted == 0 || wanted > held.count || held.rows[wanted] != nil) {
		return held, nil
	}
	capture := c.newCapture(from, wanted, backwards)
	c.past.capture = capture
	defer func() { c.past.capture = nil }()
	c.past.leaveHead()
	to := c.past.checkableAfter(c.arrivalAt(at))
	return capture, c.past.replay(ctx, from, to, visitNothing)
}

// newCapture reaches further in the direction in which the steps are going.
func (c *Cursor) newCapture(from moment, wanted int, backwards bool) *rowCapture {
	behind := c.capture.span() / 4
	ahead := 3 * behind
	if backwards {
		behind, ahead = ahead, behind
	}
	return &rowCapture{from: from, first: wanted - behind, wanted: wanted, last: wanted + ahead}
}
