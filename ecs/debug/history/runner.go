package history

import (
	"context"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/replay"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
)

// A runner is a replay.Runner that belongs to a timeline.
type runner struct {
	*replay.Runner
	*runContext
	// knowsNotes is false while its notes are not those of the step that led to its moment.
	knowsNotes bool
	// stale is set when the App's state belongs to no moment of the present history.
	stale bool
}

// A runContext is what all the runners of one timeline share.
type runContext struct {
	ctx      context.Context // for async systems
	build    replay.Build
	track    *Track
	progress progress
	// onActor, if set, is told when an observer begins or ends its work.
	onActor func(r *runner, observer string)
	// followActor is told so too, for as long as the timeline lasts.
	followActor func(*runner)
	// capture, if set, wants the rows and lines of one turn from whichever runner takes it.
	capture *capture
	// lines, if set, follows the statements of all other steps.
	lines LineWatcher
	// isSearching is set during a scan, whose frames may be far from those that the user looks at.
	isSearching bool
}

// captureInto sets the capture until done is called.
func (c *runContext) captureInto(wanted *capture) (done func()) {
	c.capture = wanted
	return func() { c.capture = nil }
}

// search sets isSearching until done is called.
func (c *runContext) search() (done func()) {
	c.isSearching = true
	return func() { c.isSearching = false }
}

// newRunner returns a runner at the very start. Even after an error it has the notes.
func (c *runContext) newRunner() (*runner, error) {
	started, err := replay.Start(c.ctx, c.build, &c.track.journal)
	r := &runner{Runner: started, runContext: c, knowsNotes: true}
	r.OnActor = func(observer string) {
		c.followActor(r)
		if c.onActor != nil {
			c.onActor(r, observer)
		}
	}
	return r, err
}

// isAt reports whether the runner stands at a moment of the present history.
func (r *runner) isAt(m moment) bool { return !r.stale && r.Moment() == m }

// leadsTo reports whether the runner can get to a moment by going forwards.
func (r *runner) leadsTo(m moment) bool { return !r.stale && !m.Before(r.Moment()) }

// restore goes on with the App that a snapshot was taken from. After an error the runner is stale.
func (r *runner) restore(s snapshot) error {
	err := r.Restore(s.app, s.world, s.at.Edits)
	r.stale, r.knowsNotes = err != nil, false
	return err
}

// advance takes the runner to the next moment. A frame that is new to history goes into the journal first.
func (r *runner) advance() replay.Step {
	r.knowsNotes = true
	if r.capture != nil || r.lines != nil {
		defer r.follow()()
	}
	if edit := r.DueEdit(); edit != nil {
		return r.RepeatEdit(edit)
	}
	if r.World().FrameEnded() {
		r.track.supplyFrameAfter(r.World())
		r.progress.done.Add(1)
	}
	r.Engine().SetUntimed(r.isSearching)
	return r.TakeTurn()
}

// follow lets a capture or a watcher see inside the next step, until done is called.
func (r *runner) follow() (done func()) {
	var watch *trace.LineWatch
	isCaptured := r.capture != nil && r.capture.from == r.Moment()
	if isCaptured {
		watch = r.capture.begin(r)
	} else if r.lines != nil {
		watch = r.lines(r.World())
	}
	if watch == nil {
		return func() {}
	}
	watch.Repeats = r.Moment().Before(r.track.head)
	app := r.Engine() // An edit may give the runner another.
	app.WatchLines(watch)
	return func() {
		app.WatchLines(nil)
		if isCaptured {
			r.capture.finish()
		}
	}
}
