package history

import (
	"context"
	"slices"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/replay"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
)

// This file changes the code of a run, and keeps its world.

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
	r, code := t.past.runner, &replay.Code{Build: build}
	successor, err := r.Successor(code)
	if err != nil {
		return err
	}
	before()
	if t.InPast() {
		t.cutHere()
	}
	t.past.leaveHead()
	t.code, t.options.Build, t.inheritedCuts = code, build, len(t.cuts)
	t.journal.Edits = append(t.journal.Edits, replay.Edit{At: t.now.Position, Edit: inspect.Edit{Op: replay.ChangeCode}, Code: code})
	r.knowsNotes = true
	t.addStep(r.HandOver(successor), true)
	return nil
}

// keepLatestCode is called when the future has changed. If the change of code went
// with the old future, it comes again at the end of the new one, so that whatever
// is new to history is run by the latest code.
func (t *Timeline) keepLatestCode() {
	if t.code == nil || t.latestChange().Code == t.code {
		return
	}
	at := inspect.Position{Frame: t.Length(), Turn: replay.EndOfFrame}
	if t.journal.IsEmpty() && t.now == (moment{}) {
		at.Turn = 0
	}
	t.journal.Edits = append(t.journal.Edits, replay.Edit{At: at, Edit: inspect.Edit{Op: replay.ChangeCode}, Code: t.code})
}

func (t *Timeline) latestChange() replay.Edit {
	for _, edit := range slices.Backward(t.journal.Edits) {
		if edit.Code != nil {
			return edit
		}
	}
	return replay.Edit{}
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
