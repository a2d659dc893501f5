package history

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/core"
)

// This file changes the code of a run, and keeps its world.
//
// Such a change is an edit in the journal, at the end of a frame. A runner that
// comes to it builds an App of the new code, which takes the world over. So the
// history before it is still run by the old code, and stays as it was.

// Code builds the Apps of one version of a sim.
type Code struct{ Build func() (*ecs.App, error) }

// ChangeCode is the Op of an edit that has Code. Without any, as when it has been
// read from a file, the edit does nothing.
const ChangeCode inspect.Op = "reload"

// ChangeCode goes to the end of the frame, and on from there with new code. That
// drops the known future. If the code does not load, it changes nothing else.
// Otherwise before is called, while the old code is still the latest.
func (t *Timeline) ChangeCode(ctx context.Context, build func() (*ecs.App, error), before func()) error {
	if !t.World().FrameEnded() {
		if err := t.Forward(ctx, ByFrame, 1, Stepping, nil); err != nil {
			return err
		}
	}
	if err := t.resumeAt(ctx, t.now); err != nil {
		return err
	}
	t.past.keepHead()
	r, code := t.past.runner, &Code{build}
	app, notes, err := r.successor(code, t.now == moment{})
	if err != nil {
		return err
	}
	before()
	if t.InPast() {
		t.cutHere()
	}
	t.past.leaveHead()
	t.code, t.options.Build, t.inheritedCuts = code, build, len(t.cuts)
	edit := Edit{At: t.now.Position, Edit: inspect.Edit{Op: ChangeCode}, Code: code}
	t.journal.Edits = append(t.journal.Edits, edit)
	r.use(app)
	r.edits, r.notes, r.spawned = r.edits+1, notes, nil
	t.addStep(Step{World: r.world(), Edit: &edit.Edit, Notes: notes}, true)
	return nil
}

// keepLatestCode is called when the future has changed. If the change of code went
// with the old future, it comes again at the end of the new one, so that whatever
// is new to history is run by the latest code.
func (t *Timeline) keepLatestCode() {
	if t.code == nil || t.latestChange().Code == t.code {
		return
	}
	at := inspect.Position{Frame: t.Length(), Turn: EndOfFrame}
	if t.journal.isEmpty() && t.now == (moment{}) {
		at.Turn = 0
	}
	t.journal.Edits = append(t.journal.Edits, Edit{At: at, Edit: inspect.Edit{Op: ChangeCode}, Code: t.code})
}

func (t *Timeline) latestChange() Edit {
	for _, edit := range slices.Backward(t.journal.Edits) {
		if edit.Code != nil {
			return edit
		}
	}
	return Edit{}
}

// KeptWorldAt returns the frame at whose end the latest code has taken over a world.
// It reports false if that code runs from the start, so that a replay can repeat the run.
func (t *Timeline) KeptWorldAt() (frame int, kept bool) {
	if t.code == nil {
		return 0, false
	}
	change := t.latestChange()
	if change.Code == nil {
		return 0, false
	}
	return change.At.Frame, change.At != inspect.Position{} || t.journal.Edits[0].Code != change.Code
}

// HasChangedCode reports whether ChangeCode has ever succeeded.
func (t *Timeline) HasChangedCode() bool { return t.code != nil }

// ReplayTime estimates how long it would take to run up to the timeline's position again.
func (t *Timeline) ReplayTime() time.Duration {
	return t.pace.took * time.Duration(t.now.Frame) / time.Duration(max(1, t.pace.frames))
}

// A paceMeter adds up the time that new frames have taken.
type paceMeter struct {
	took   time.Duration
	frames int
}

// successor returns an App of other code that stands where the runner does, with
// the warnings of its making. At the very start there is no world to take over.
func (r *runner) successor(code *Code, isAtStart bool) (*inspect.App, []inspect.Note, error) {
	built, err := code.Build()
	if err != nil {
		return nil, nil, err
	}
	app, at, notes := inspect.Drive(built), r.world().Position(), []inspect.Note{}
	app.Observe(func(note inspect.Note) {
		if isProblem(note) {
			note.At = at
			notes = append(notes, note)
		}
	})
	if err := app.Start(r.ctx); err != nil || isAtStart {
		return app, notes, err
	}
	r.progress.app.Store(app)
	defer r.progress.app.Store(r.app)
	for !app.World().FrameEnded() {
		app.Step(inspect.Frame{})
	}
	for _, misfit := range (*core.App)(app).TakeOver(r.engine().World()) {
		notes = append(notes, inspect.Note{Kind: inspect.Warned, At: at, Text: "the reload has kept the world, but " + misfit})
	}
	return app, notes, nil
}

// repeatCodeChange is the step of a runner that comes to a change of code in the journal.
func (r *runner) repeatCodeChange(code *Code) {
	if code == nil {
		return
	}
	app, notes, err := r.successor(code, r.moment() == moment{edits: 1})
	if err != nil {
		r.warn(fmt.Sprintf("the reloaded code did not load again: %v", err))
		return
	}
	r.use(app)
	r.notes = notes
}
