// Package replay takes an App through a journal. History, the checks and recordings all
// use it whenever they run a sim, so they agree on what a run is.
//
//   - A [Journal] holds what came into a run: the frames, and the edits.
//   - A [Runner] takes one App through it, step by step.
//   - [Births] records who spawned each entity, which is how one is found again in another run.
//   - [FirstDifference] finds where two runs part.
package replay

import (
	"cmp"
	"context"
	"fmt"
	"sync/atomic"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/core"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
)

// A Build returns a fresh App, the same each time.
type Build = func() (*ecs.App, error)

// A Moment is a position, with the number of edits made since the start. An edit
// leads to a new moment at the same position.
type Moment struct {
	trace.Position
	Edits int
}

// Before reports whether m comes earlier than other.
func (m Moment) Before(other Moment) bool {
	return cmp.Or(m.Compare(other.Position), cmp.Compare(m.Edits, other.Edits)) < 0
}

// A Step is what led to a moment: a system's turn, or an edit. It is good until the runner goes on.
type Step struct {
	// World is the world just after it.
	World *inspect.World
	// First marks the start of a scan, where there is only a World.
	First bool
	// Edit is nil for a turn, which World.LastTurn describes.
	Edit  *inspect.Edit
	Notes []trace.Note
	// Spawned holds the entities that it has spawned, in order.
	Spawned []ecs.Entity
	// Observer is set for the part of a step that is its work.
	Observer string
}

// A Runner is an App somewhere in a journal.
type Runner struct {
	// Journal has to hold each frame before the runner begins it.
	Journal *Journal
	// OnActor, if set, is told when an observer begins or ends its work.
	OnActor func(observer string)

	// ctx is for async systems. It outlives every move, so that cancelling a move
	// never changes what a system does.
	ctx context.Context
	app *inspect.App
	// busy is the App that runs now, for other goroutines to read.
	busy atomic.Pointer[inspect.App]
	// edits counts those of the journal that the App has had.
	edits int
	// notes and spawned are those of the latest step.
	notes   []trace.Note
	spawned []ecs.Entity
}

// Start builds an App, and returns a runner that stands before Startup's first system.
// An error carries the notes of setting up: see [trace.AfterNotes].
func Start(ctx context.Context, build Build, journal *Journal) (*Runner, error) {
	r := &Runner{Journal: journal, ctx: ctx}
	app, err := build()
	if err != nil {
		return r, err
	}
	r.use(inspect.Drive(app))
	if err := r.app.Start(ctx); err != nil {
		return &Runner{}, trace.AfterNotes(r.notes, err)
	}
	return r, nil
}

func (r *Runner) use(app *inspect.App) {
	r.app = app
	r.busy.Store(app)
	app.Observe(func(note trace.Note) { r.notes = append(r.notes, note) })
	app.OnActor(func(observer string) {
		if r.OnActor != nil {
			r.OnActor(observer)
		}
	})
	r.Engine().OnSpawn(func(e ecs.Entity) { r.spawned = append(r.spawned, e) })
}

// App returns the App that the runner has now. A change of code replaces it.
func (r *Runner) App() *inspect.App { return r.app }

// Engine is App, for what package inspect does not offer.
func (r *Runner) Engine() *core.App { return (*core.App)(r.app) }

// World returns the running world.
func (r *Runner) World() *inspect.World { return r.app.World() }

// Moment returns where the runner stands.
func (r *Runner) Moment() Moment { return Moment{r.World().Position(), r.edits} }

// Notes returns those of the latest step, or of the one that is under way.
func (r *Runner) Notes() []trace.Note { return r.notes }

// Running returns the label of the system that is running, or "". Any goroutine may call it.
func (r *Runner) Running() string { return r.busy.Load().Running() }

// Reached reports whether the runner stands at the end of a frame, or beyond.
func (r *Runner) Reached(frame int) bool {
	now := r.World().Position().Frame
	return now > frame || now == frame && r.World().FrameEnded()
}

// Restore goes back, or forward, to a snapshot of an App, which was taken after some number of edits.
// After an error the runner must not be used again.
func (r *Runner) Restore(app *inspect.App, snapshot *inspect.World, edits int) error {
	r.use(app)
	r.edits = edits
	r.beginStep()
	return app.Restore(snapshot)
}

// Advance takes the next step: the edit that is due, or else a turn.
func (r *Runner) Advance() Step {
	if edit := r.DueEdit(); edit != nil {
		return r.RepeatEdit(edit)
	}
	return r.TakeTurn()
}

// DueEdit returns the journal's next edit if it comes before the next turn, and else nil.
func (r *Runner) DueEdit() *Edit {
	if r.edits == len(r.Journal.Edits) {
		return nil
	}
	edit := &r.Journal.Edits[r.edits]
	if edit.At.Compare(r.World().Position()) > 0 && !r.Reached(edit.At.Frame) {
		return nil
	}
	return edit
}

// NextFrame returns what the next turn brings in, if it begins a frame.
func (r *Runner) NextFrame() inspect.Frame {
	if w := r.World(); w.FrameEnded() {
		return r.Journal.Frames[w.Position().Frame]
	}
	return inspect.Frame{}
}

// TakeTurn runs the next system.
func (r *Runner) TakeTurn() Step {
	r.beginStep()
	r.app.Step(r.NextFrame())
	return r.step(nil)
}

// RepeatEdit makes the edit that is due, or one in its place. That can only fail if the
// sim has changed since the edit was first made, and it is then skipped with a warning.
func (r *Runner) RepeatEdit(edit *Edit) Step {
	r.beginStep()
	atStart := r.Moment() == Moment{}
	r.edits++
	if edit.Op == ChangeCode {
		r.repeatCodeChange(edit.Code, atStart)
	} else if edit.Foreign {
		r.warn("left out the edit `%s`: its entity or system cannot be found for sure in the new code. Make the edit again",
			cmp.Or(edit.Text, string(edit.Op)+" "+edit.Path.Entity.String()))
	} else if _, err := r.app.Apply(edit.Edit); err != nil {
		r.warn("skipped the edit `%s`: %v", r.World().Describe(edit.Edit), err)
	}
	return r.step(&edit.Edit)
}

// MakeEdit makes an edit that the caller will add to the journal. After an error, nothing has changed.
func (r *Runner) MakeEdit(edit inspect.Edit) (ecs.Entity, Step, error) {
	r.beginStep()
	e, err := r.app.Apply(edit)
	if err == nil {
		r.edits++
	}
	return e, r.step(&edit), err
}

func (r *Runner) beginStep() { r.notes, r.spawned = r.notes[:0], r.spawned[:0] }

func (r *Runner) step(edit *inspect.Edit) Step {
	return Step{World: r.World(), Edit: edit, Notes: r.notes, Spawned: r.spawned}
}

func (r *Runner) warn(format string, args ...any) {
	r.notes = append(r.notes, trace.Note{Kind: trace.Warned, At: r.World().Position(), Text: fmt.Sprintf(format, args...)})
}
