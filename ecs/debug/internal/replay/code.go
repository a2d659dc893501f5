package replay

import (
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/core"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
)

// A change of code is an edit in the journal, at the end of a frame. A runner that comes
// to it builds an App of the new code, which takes the world over. So the frames before
// it are still run by the old code, and stay as they were.

// Code builds the Apps of one version of a sim.
type Code struct{ Build Build }

// ChangeCode is the Op of an edit that has Code. Without any, as when it has been
// read from a file, the edit does nothing.
const ChangeCode inspect.Op = "reload"

// A Successor is an App of other code that stands where a runner does.
type Successor struct {
	app *inspect.App
	// warnings are those of its making.
	warnings []trace.Note
}

// Successor builds one, and leaves the runner as it is.
func (r *Runner) Successor(code *Code) (Successor, error) {
	return r.successor(code, r.Moment() == Moment{})
}

// At the very start there is no world to take over.
func (r *Runner) successor(code *Code, atStart bool) (Successor, error) {
	built, err := code.Build()
	if err != nil {
		return Successor{}, err
	}
	next, at := Successor{app: inspect.Drive(built)}, r.World().Position()
	next.app.Observe(func(note trace.Note) {
		if note.IsProblem() {
			note.At = at
			next.warnings = append(next.warnings, note)
		}
	})
	early := next.app.EarlyNotes()
	if err := next.app.Start(r.ctx); err != nil || atStart {
		return next, trace.AfterNotes(early, err)
	}
	r.busy.Store(next.app)
	defer r.busy.Store(r.app)
	for !next.app.World().FrameEnded() {
		next.app.Step(inspect.Frame{})
	}
	for _, misfit := range (*core.App)(next.app).TakeOver(r.Engine().World()) {
		next.warnings = append(next.warnings, trace.Note{Kind: trace.Warned, At: at, Text: "the reload has kept the world, but " + misfit})
	}
	return next, nil
}

// HandOver goes on with a successor. That is an edit, which the caller adds to the journal.
func (r *Runner) HandOver(next Successor) Step {
	r.use(next.app)
	r.edits, r.notes, r.spawned = r.edits+1, next.warnings, nil
	return r.step(&inspect.Edit{Op: ChangeCode})
}

func (r *Runner) repeatCodeChange(code *Code, atStart bool) {
	if code == nil {
		return
	}
	next, err := r.successor(code, atStart)
	if err != nil {
		r.warn("the reloaded code did not load again: %v", err)
		return
	}
	r.use(next.app)
	r.notes = next.warnings
}
