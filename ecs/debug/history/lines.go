package history

import (
	"cmp"
	"context"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/replay"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
)

// This file follows a script's statements without capturing them, and steps over and out of calls.

// A LineWatcher is called just before each step is run, with the running world. It returns
// the watch for that step's statements, or nil.
type LineWatcher func(running *inspect.World) *trace.LineWatch

// WatchLines sets a watcher until stop is called. Meanwhile every scan runs the sim, even where it has snapshots.
func (c *Cursor) WatchLines(watcher LineWatcher) (stop func()) {
	outer := c.past.lines
	c.past.lines = watcher
	return func() { c.past.lines = outer }
}

// FollowTurn runs the turn before a position again for a watcher, who may be asked more than once. It does not move the timeline.
func (c *Cursor) FollowTurn(ctx context.Context, at trace.Position, watcher LineWatcher) error {
	if at == (trace.Position{}) || !c.World().HasLines() {
		return nil
	}
	from, isNext := c.momentAt(c.Before(at)), false
	defer c.WatchLines(func(running *inspect.World) *trace.LineWatch {
		if !isNext {
			return nil
		}
		return watcher(running)
	})()
	err := c.past.replay(ctx, from, c.arrivalAt(at), func(now moment, _ replay.Step) bool {
		isNext = now == from
		return true
	})
	if isOverrunAt(err, at) {
		return nil
	}
	return err
}

// Over goes to the next or the previous statement, without going into calls. The
// next call of the same function counts as going on, so that it follows a callback from item to item.
func (h *History) Over(ctx context.Context, back bool) error {
	defer h.moved()
	if here := h.World().Line(); here != nil {
		found, err := h.seekStatement(ctx, back, func(s trace.Statement) bool {
			return s.Depth < here.Depth || s.Depth == here.Depth && (s.Depth == 0 || s.Function == here.Function)
		})
		if found || err != nil {
			return err
		}
		if err := h.leaveTurn(ctx, back); err != nil {
			return err
		}
	}
	if !back {
		return h.forwardWithin(ctx, ByLine, 1, nil)
	}
	if err := h.backWithin(ctx, ByLine, 1); err != nil || h.World().Line() == nil || h.World().Line().Depth == 0 {
		return err
	}
	_, err := h.seekStatement(ctx, back, func(s trace.Statement) bool { return s.Depth == 0 })
	return err
}

// Out goes to just after, or just before, the call of the function that the timeline stands in.
// If no statement of the turn lies there, it goes to the turn's end or beginning.
func (h *History) Out(ctx context.Context, back bool) error {
	defer h.moved()
	if here := h.World().Line(); here != nil {
		found, err := h.seekStatement(ctx, back, func(s trace.Statement) bool {
			// The engine calls a system, its conditions and the observers that it sets off.
			return s.Depth < here.Depth || s.Depth == 0 && s.Function != here.Function
		})
		if found || err != nil {
			return err
		}
	}
	return h.leaveTurn(ctx, back)
}

func (c *Cursor) leaveTurn(ctx context.Context, back bool) error {
	if back {
		return c.show(ctx, c.momentAt(c.Before(c.now.Position)))
	}
	return c.show(ctx, c.momentAt(c.now.Position))
}

// seekStatement goes from a line to the nearest statement of its turn that accept takes, if there is one.
func (c *Cursor) seekStatement(ctx context.Context, back bool, accept func(trace.Statement) bool) (found bool, err error) {
	index, known := c.point.nearest(back, accept)
	if !known {
		here := c.point.passed.lines
		err = c.FollowTurn(ctx, c.now.Position, func(*inspect.World) *trace.LineWatch {
			index = 0
			return &trace.LineWatch{Before: func(s trace.Statement) bool {
				if (back && s.Index < here || !back && s.Index > here && index == 0) && accept(s) {
					index = s.Index
				}
				return false
			}}
		})
	}
	if err != nil || index == 0 {
		return false, err
	}
	return true, c.seekWithin(ctx, c.now.Position, Within{ByLine, index}, back)
}

// nearest looks among the lines that were captured with p. The index is zero if it knows that there is none.
func (p *point) nearest(back bool, accept func(trace.Statement) bool) (index int, known bool) {
	step := 1
	if back {
		step = -1
	}
	for index = p.passed.lines + step; index >= 1 && index <= p.capture.passed.lines; index += step {
		other := p.capture.points[index]
		if other == nil || accept(other.world.Line().Statement) {
			return index, other != nil
		}
	}
	return 0, true
}

// LinesBackToThrow returns how many lines lead back from a position to the first statement that has thrown
// in the turn before it. It returns zero if none has.
func (c *Cursor) LinesBackToThrow(ctx context.Context, at trace.Position) (int, error) {
	var thrower, count int
	err := c.FollowTurn(ctx, at, func(*inspect.World) *trace.LineWatch {
		thrower, count = 0, 0
		return &trace.LineWatch{
			Before: func(s trace.Statement) bool {
				count = s.Index
				return false
			},
			Threw: func(s trace.Statement) { thrower = cmp.Or(thrower, s.Index) },
		}
	})
	if err != nil || thrower == 0 {
		return 0, err
	}
	return count - thrower + 1, nil
}
