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
type Code struct {
	Build  Build
	Source Source
	// First is the code that the run has started with. It is nil in that code itself.
	First *Code
}

// A Source is all that it takes to compile one version of a script again.
type Source struct {
	Digest string             `json:"digest"`
	Entry  string             `json:"entry"`
	Params map[string]float64 `json:"params,omitempty"`
	Files  map[string][]byte  `json:"files"`
}

// ChangeCode is the Op of an edit that has Code. Without any, as in a replay
// under new code, the edit does nothing.
const ChangeCode inspect.Op = "reload"

// A CannotKeepError says why new code cannot go on with a world.
type CannotKeepError struct{ cause error }

func (e *CannotKeepError) Error() string {
	return "the world cannot be kept, because " + e.cause.Error()
}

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
	misfits, err := (*core.App)(next.app).TakeOver(r.Engine())
	if err != nil {
		return Successor{}, &CannotKeepError{err}
	}
	for _, misfit := range misfits {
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
		r.warn("the reload could not be repeated, so the old code goes on: %v", err)
		return
	}
	r.use(next.app)
	r.notes = next.warnings
}
