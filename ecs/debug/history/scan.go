package history

import (
	"context"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/replay"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
)

// Scan shows visit every step of known history after one position and up to
// another, until it returns false. It does not move the timeline.
//
// It begins with a First step that shows the world at from. Should it have to
// start over, there is another. A scan from the very start includes its edits.
func (c *Cursor) Scan(ctx context.Context, from, to trace.Position, visit func(replay.Step) bool) error {
	defer c.past.search()()
	start, end := c.momentAt(from), c.momentAt(to)
	if from == (trace.Position{}) {
		start = moment{}
	}
	if c.point == nil || to != c.now.Position {
		return c.past.scan(ctx, start, end, visit)
	}
	// Within a system, history ends at the point on show.
	if from == to {
		visit(replay.Step{World: c.point.world, First: true})
		return nil
	}
	going := true
	err := c.past.scan(ctx, start, c.previous(c.now), func(step replay.Step) bool {
		going = visit(step)
		return going
	})
	if going && err == nil {
		visit(replay.Step{World: c.point.world, Notes: c.point.notes})
	}
	return err
}

// ScanAll is Scan from the very start up to the head, wherever the timeline stands.
func (c *Cursor) ScanAll(ctx context.Context, visit func(replay.Step) bool) error {
	defer c.past.search()()
	return c.past.scan(ctx, moment{}, c.head, visit)
}

func (p *replayer) scan(ctx context.Context, start, end moment, visit func(replay.Step) bool) error {
	if p.lines == nil && !start.Before(p.unbrokenSince(end)) && p.archive.window.find(start) != nil {
		p.scanWindow(start, end, visit)
		return nil
	}
	return p.replay(ctx, start, end, func(at moment, step replay.Step) bool {
		switch {
		case at == start:
			return visit(replay.Step{World: step.World, First: true})
		case at.Before(start):
			return true
		}
		return visit(step)
	})
}

// scanWindow is scan for a stretch of which the window holds every moment.
func (p *replayer) scanWindow(start, end moment, visit func(replay.Step) bool) {
	window := p.archive.window
	for _, s := range window[window.upTo(start)-1 : window.upTo(end)] {
		step := replay.Step{World: s.world, First: s.at == start}
		if !step.First {
			step.Notes = s.notes
			if p.track.previous(s.at).Edits < s.at.Edits {
				step.Edit = &p.track.journal.Edits[s.at.Edits-1].Edit
			}
		}
		if !visit(step) {
			return
		}
	}
}

// unbrokenSince returns the earliest moment from which the window has every one up to end.
func (p *replayer) unbrokenSince(end moment) moment {
	window := p.archive.window
	if window.find(end) == nil {
		return end
	}
	i := window.upTo(end) - 1
	for i > 0 && window[i-1].at == p.track.previous(window[i].at) {
		i--
	}
	return window[i].at
}

// A Stretch is a part of history to [History.Scan].
type Stretch struct{ From, To trace.Position }

// Stretches divides the history between a frame's end and the timeline's position
// for a search backwards: newest first, and each as cheap to scan as can be. A
// frame below zero means the very start.
func (c *Cursor) Stretches(earliestFrame int) []Stretch {
	if c.now.Position == (trace.Position{}) {
		return []Stretch{{}} // It holds the edits made there.
	}
	var earliest trace.Position
	if earliestFrame >= 0 {
		earliest = c.EndOf(min(earliestFrame, c.now.Frame))
	}
	var stretches []Stretch
	to := c.now.Position
	add := func(from trace.Position) {
		if from.Compare(earliest) < 0 {
			from = earliest
		}
		if from.Compare(to) < 0 {
			stretches, to = append(stretches, Stretch{from, to}), from
		}
	}
	add(c.past.unbrokenSince(c.now).Position)
	for i := c.past.archive.keyframes.upTo(c.now) - 1; !c.past.opaque() && i > 0 && earliest.Compare(to) < 0; i-- {
		add(c.past.archive.keyframes[i].at.Position)
	}
	add(earliest)
	return stretches
}

// CheapFrames returns how many frames back a search can go without running the
// sim again from the start, up to a limit.
func (c *Cursor) CheapFrames(limit int) int {
	if c.past.opaque() {
		return max(0, min(limit, c.now.Frame-c.past.unbrokenSince(c.now).Frame-1))
	}
	// Few snapshots of a large world fit, and its frames are slow.
	return min(limit, c.past.archive.capacity()/2)
}

// CanRewind reports whether going back costs little, and not a run from the start.
func (c *Cursor) CanRewind() bool { return !c.past.opaque() }
