package history

import (
	"cmp"
	"context"
	"slices"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/replay"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
)

// This file changes the code of a run, and keeps its world.

// ChangeCode goes to the end of the frame, and on from there with new code. That sets the known
// future aside, as an edit does. If the code does not load or cannot take the world over, nothing
// changes. Otherwise before is called, while the old code is still the latest.
func (h *History) ChangeCode(ctx context.Context, code *replay.Code, before func()) error {
	start, within := h.now.Position, h.Within()
	if !h.World().FrameEnded() {
		if err := h.Forward(ctx, ByFrame, 1, Stepping, nil); err != nil {
			return err
		}
	}
	if err := h.resumeAt(ctx, h.now); err != nil {
		return err
	}
	h.past.keepHead()
	r := h.past.runner
	successor, err := r.Successor(code)
	if err != nil {
		return cmp.Or(h.SeekWithin(ctx, start, within), err)
	}
	before()
	if h.InPast() {
		h.cutHere()
	}
	h.past.leaveHead()
	h.code, h.inheritedCuts = code, len(h.cuts)
	h.journal.Edits = append(h.journal.Edits, replay.Edit{At: h.now.Position, Edit: inspect.Edit{Op: replay.ChangeCode}, Code: code})
	r.knowsNotes = true
	h.addStep(r.HandOver(successor), true)
	return nil
}

// keepLatestCode is called when the future has changed. If the latest change of code was
// dropped with the old future, it adds that change at the end of the new one. So new
// frames are always run by the latest code.
func (h *History) keepLatestCode() {
	if h.code == nil || h.latestChange().Code == h.code {
		return
	}
	at := trace.Position{Frame: h.Length(), Turn: replay.EndOfFrame}
	if h.journal.IsEmpty() && h.now == (moment{}) {
		at.Turn = 0
	}
	h.journal.Edits = append(h.journal.Edits, replay.Edit{At: at, Edit: inspect.Edit{Op: replay.ChangeCode}, Code: h.code})
}

func (h *History) latestChange() replay.Edit {
	for _, edit := range slices.Backward(h.journal.Edits) {
		if edit.Code != nil {
			return edit
		}
	}
	return replay.Edit{}
}

// KeptWorldAt returns the frame at whose end the latest code has taken over a world.
// It reports false if that code runs from the start, so that a replay can repeat the run.
func (h *History) KeptWorldAt() (frame int, kept bool) {
	if h.code == nil {
		return 0, false
	}
	change := h.latestChange()
	if change.Code == nil {
		return 0, false
	}
	return change.At.Frame, change.At != trace.Position{} || h.journal.Edits[0].Code != change.Code
}

// LatestCode returns the latest code to have taken over the run, or nil.
func (h *History) LatestCode() *replay.Code { return h.code }
