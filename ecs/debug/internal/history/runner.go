package history

import (
	"cmp"
	"context"
	"fmt"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/core"
)

// A runner is an App somewhere along a track.
type runner struct {
	*runContext
	app *inspect.App
	// edits counts those of the journal that the App has had.
	edits int
	// notes are those of the latest step, or nil if the App was restored since.
	notes []inspect.Note
	// spawned holds the entities that the latest step has spawned, if they are tracked.
	spawned []ecs.Entity
	// stale is set when the App's state belongs to no moment of the present history.
	stale bool
}

// A runContext is what all the runners of one timeline share.
type runContext struct {
	// ctx is for async systems. It outlives every move, so that cancelling a move
	// never changes what a system does.
	ctx      context.Context
	build    func() (*ecs.App, error)
	track    *Track
	progress progress
	// tracksSpawns is false where nobody will ask who an entity is.
	tracksSpawns bool
	// onActor, if set, is told when an observer begins or ends its work.
	onActor func(r *runner, observer string)
	// capture, if set, wants the rows of one turn from whichever runner takes it.
	capture *rowCapture
}

// newRunner returns a runner at the very start. Even after an error it has the notes.
func (c *runContext) newRunner() (*runner, error) {
	r := &runner{runContext: c, notes: []inspect.Note{}}
	app, err := c.build()
	if err != nil {
		return r, err
	}
	r.use(inspect.Drive(app))
	return r, r.app.Start(c.ctx)
}

// use makes an App the runner's.
func (r *runner) use(app *inspect.App) {
	r.progress.app.CompareAndSwap(r.app, app)
	r.app = app
	app.Observe(func(note inspect.Note) { r.notes = append(r.notes, note) })
	app.OnActor(func(observer string) {
		if r.onActor != nil {
			r.onActor(r, observer)
		}
	})
	if r.tracksSpawns {
		r.engine().OnSpawn(func(e ecs.Entity) { r.spawned = append(r.spawned, e) })
	}
}

func (r *runner) engine() *core.App { return (*core.App)(r.app) }

func (r *runner) world() *inspect.World { return r.app.World() }

func (r *runner) moment() moment { return moment{r.world().Position(), r.edits} }

// isAt reports whether the runner stands at a moment of the present history.
func (r *runner) isAt(m moment) bool { return !r.stale && r.moment() == m }

// leadsTo reports whether the runner can get to a moment by going forwards.
func (r *runner) leadsTo(m moment) bool { return !r.stale && !m.before(r.moment()) }

// restore goes on with the App that a snapshot was taken from. After an error the runner is stale.
func (r *runner) restore(s snapshot) error {
	r.use(s.app)
	err := r.app.Restore(s.world)
	r.edits, r.stale, r.notes = s.at.edits, err != nil, nil
	return err
}

// editDue reports whether the journal's next edit comes before the next turn.
func (r *runner) editDue() bool {
	if r.edits == len(r.track.Edits()) {
		return false
	}
	w, at := r.world(), r.track.Edits()[r.edits].At
	return at.Compare(w.Position()) <= 0 || at.Frame == w.Position().Frame && w.FrameEnded()
}

// advance takes the runner to the next moment.
func (r *runner) advance() Step {
	if r.notes == nil {
		r.notes = []inspect.Note{}
	}
	r.notes, r.spawned = r.notes[:0], r.spawned[:0]
	if r.editDue() {
		return r.repeatEdit()
	}
	var next inspect.Frame
	if r.world().FrameEnded() {
		next = r.track.frameAfter(r.world())
		r.progress.done.Add(1)
	}
	if c := r.capture; c != nil && c.from == r.moment() {
		c.watch(r)
		defer c.finish()
	}
	r.app.Step(next)
	return Step{World: r.world(), Notes: r.notes}
}

// repeatEdit makes the journal's next edit. It can only fail if the sim has
// changed since the edit was first made.
func (r *runner) repeatEdit() Step {
	w, edit := r.world(), &r.track.Edits()[r.edits]
	r.edits++
	if edit.Op == ChangeCode {
		r.repeatCodeChange(edit.Code)
	} else if edit.Foreign {
		r.warn(fmt.Sprintf("left out the edit `%s`: in the new code, it is unsure what it is meant for. Make the edit again",
			cmp.Or(edit.Text, string(edit.Op)+" "+edit.Path.Entity.String())))
	} else if _, err := r.app.Apply(edit.Edit); err != nil {
		r.warn(fmt.Sprintf("skipped the edit `%s`: %v", w.Describe(edit.Edit), err))
	}
	return Step{World: r.world(), Edit: &edit.Edit, Notes: r.notes}
}

func (r *runner) warn(text string) {
	r.notes = append(r.notes, inspect.Note{Kind: inspect.Warned, At: r.world().Position(), Text: text})
}

// makeEdit makes an edit that is not in the journal yet. After an error, nothing has changed.
func (r *runner) makeEdit(edit inspect.Edit) (ecs.Entity, error) {
	r.notes, r.spawned = []inspect.Note{}, nil
	e, err := r.app.Apply(edit)
	if err != nil {
		r.notes = nil
		return 0, err
	}
	r.edits++
	return e, nil
}
