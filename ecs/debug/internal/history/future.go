package history

import (
	"context"
	"errors"
	"slices"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
)

// This file starts new futures, and brings old ones back.

// A cut is where a future was dropped, with what is needed to bring it back.
type cut struct {
	at      moment
	dropped Journal
}

const mostCuts = 64

// Edit changes the world at the timeline's position, and so starts a new future.
// It returns the entity concerned, if any. After an error, nothing has changed.
func (t *Timeline) Edit(ctx context.Context, edit inspect.Edit) (ecs.Entity, error) {
	if err := t.resume(ctx); err != nil {
		return 0, err
	}
	if t.archive.budget > 0 {
		t.keepHead()
	}
	r := t.runner
	r.notes = []inspect.Note{}
	e, err := r.app.Apply(edit)
	if err != nil {
		r.notes = nil
		return 0, err
	}
	r.edits++
	t.cutHere()
	t.view = r.app.World()
	t.journal.Edits = append(t.journal.Edits, Edit{t.now.Position, edit})
	t.made(Step{World: t.view, Edit: &edit, Notes: r.notes}, t.archive.budget > 0)
	return e, nil
}

// Fork drops the known future, so that the next frame takes new input.
func (t *Timeline) Fork(ctx context.Context) error {
	if !t.InPast() {
		return nil
	}
	if err := t.resume(ctx); err != nil {
		return err
	}
	t.cutHere()
	t.view = t.runner.app.World()
	return nil
}

func (t *Timeline) cutHere() {
	dropped := Journal{t.journal.Frames[t.now.Frame:], t.journal.Edits[t.now.edits:]}.clone()
	t.cuts = append(t.cuts[max(0, len(t.cuts)+1-mostCuts):], cut{t.now, dropped})
	t.replaceFuture(Journal{})
}

// replaceFuture makes the moment on show the head, with future yet to be run.
func (t *Timeline) replaceFuture(future Journal) {
	changed := t.InPast() || len(future.Frames)+len(future.Edits) > 0
	t.journal.Frames = append(t.journal.Frames[:t.now.Frame], future.Frames...)
	t.journal.Edits = append(t.journal.Edits[:t.now.edits], future.Edits...)
	t.head, t.steps = t.now, t.steps[:t.now.Frame+1]
	t.nextKeyframe = min(t.nextKeyframe, t.now.Frame+keyframeInterval)
	t.archive.dropAfter(t.now)
	t.log.dropAfter(t.now.Position)
	for _, listener := range t.listeners {
		if changed {
			listener.Cut()
		}
	}
}

// Cuts returns the number of edits and forks that can be undone.
func (t *Timeline) Cuts() int { return len(t.cuts) }

// Undo takes back the latest edit or fork: it goes to where that was made, and
// brings back the future that was known before.
func (t *Timeline) Undo(ctx context.Context) error {
	if len(t.cuts) == 0 {
		return errors.New("there is no edit to undo")
	}
	last := t.cuts[len(t.cuts)-1]
	// Undoing a later cut, made further back, has left this one's position to be run again.
	if t.head.before(last.at) {
		if err := t.Seek(ctx, last.at.Position); err != nil {
			return err
		}
	}
	if err := t.seek(ctx, last.at); err != nil {
		return err
	}
	t.cuts = t.cuts[:len(t.cuts)-1]
	if t.now.before(t.runner.moment()) {
		t.runner.lost = true
	}
	t.replaceFuture(last.dropped)
	t.archive.addKeyframe(t.head, t.view, t.opaque, t.journalBytes())
	return nil
}

// FormerJournal returns the journal as it was before the latest edit or fork, and
// where the two futures part. Edits in a row at one position count as one.
func (t *Timeline) FormerJournal() (journal Journal, parted inspect.Position, ok bool) {
	if len(t.cuts) == 0 {
		return Journal{}, inspect.Position{}, false
	}
	i := len(t.cuts) - 1
	for i > 0 && t.cuts[i-1].at.Position == t.cuts[i].at.Position {
		i--
	}
	first := t.cuts[i]
	return Journal{
		Frames: slices.Concat(t.journal.Frames[:first.at.Frame], first.dropped.Frames),
		Edits:  slices.Concat(t.journal.Edits[:first.at.edits], first.dropped.Edits),
	}, first.at.Position, true
}
