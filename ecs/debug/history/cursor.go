package history

import (
	"context"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/replay"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
)

// A Cursor stands at one moment of a track, and shows the world there. It goes over
// what has been run already, and never adds to it.
type Cursor struct {
	Track
	past replayer
	// now is the moment on show.
	now moment
	// point is nil between systems. capture is the latest that was made.
	point   *point
	capture *capture
}

// World returns the world at the cursor's position. It is good until the next
// call that takes a context.
func (c *Cursor) World() *inspect.World { return c.past.shown }

// FirstWorld returns the world before Startup, and before any edit.
func (c *Cursor) FirstWorld() *inspect.World { return c.past.archive.keyframes[0].world }

// Position returns where the cursor stands.
func (c *Cursor) Position() trace.Position { return c.now.Position }

// InPast reports whether going forwards would repeat known history.
func (c *Cursor) InPast() bool {
	// One change of code may be waiting for the frame's end. That does not count as known history.
	ahead := c.journal.Edits[c.now.Edits:]
	return c.now != c.head || c.now.Frame < c.Length() || len(ahead) > 1 || len(ahead) == 1 && ahead[0].Code == nil
}

// Memory returns the bytes that history takes, and its budget.
func (c *Cursor) Memory() (used, budget int) { return c.past.usedBytes(), c.past.archive.budget }

// Status may be called from any goroutine.
func (c *Cursor) Status() Status { return c.past.progress.status() }

// FirstBuild builds the code that the journal begins with.
func (c *Cursor) FirstBuild() func() (*ecs.App, error) { return c.past.build }

// An Activity is what one system did in its turn.
type Activity struct {
	// Before and After are snapshots, to compare with inspect.Diff.
	Before, After *inspect.World
	Notes         []trace.Note
}

// Activity returns what the system just before the cursor's position did.
// Edits made since are no part of it. Within a system, it is what the latest row or line did.
func (c *Cursor) Activity(ctx context.Context) (Activity, error) {
	if p := c.point; p != nil {
		return Activity{p.before, p.world, p.notes[p.firstNote:]}, nil
	}
	after, err := c.past.lookWithNotes(ctx, c.arrivalAt(c.now.Position))
	if err != nil || c.now.Position == (trace.Position{}) {
		return Activity{Before: after.world, After: after.world}, err
	}
	before, err := c.past.look(ctx, c.momentAt(c.Before(c.now.Position)))
	return Activity{before.world, after.world, after.notes}, err
}

// show goes to a moment that has been run. After an error it has not moved.
func (c *Cursor) show(ctx context.Context, m moment) error {
	if m != c.now || c.point != nil {
		if err := c.past.show(ctx, m); err != nil {
			return err
		}
	}
	c.now, c.point = m, nil
	return nil
}

// resumeAt shows a moment, and brings the runner there.
func (c *Cursor) resumeAt(ctx context.Context, m moment) error {
	if err := c.show(ctx, m); err != nil {
		return err
	}
	return c.past.resume(ctx, m)
}

// here is the moment at which a change applies: within a system, that is its end.
func (c *Cursor) here() moment {
	if c.point != nil {
		return c.momentAt(c.now.Position)
	}
	return c.now
}

// retrace goes forwards over known history, and reports whether visit stopped it.
func (c *Cursor) retrace(ctx context.Context, target moment, visit func(replay.Step) bool) (stopped bool, err error) {
	switch {
	case visit == nil:
		return false, c.show(ctx, target)
	case target == c.now:
		return !visit(replay.Step{World: c.World(), First: true}), nil
	case c.past.opaque() && target.Frame-c.now.Frame < c.past.windowFrames():
		// This fills the window, so the scan can read snapshots. Otherwise the next move would have to run from the start.
		if _, err := c.past.lookWithNotes(ctx, target); err != nil {
			return false, err
		}
	}
	err = c.past.scan(ctx, c.now, target, func(step replay.Step) bool {
		stopped = !visit(step)
		if stopped {
			target = c.momentAt(step.World.Position())
		}
		return !stopped
	})
	if err != nil {
		return false, err
	}
	return stopped, c.show(ctx, target)
}
