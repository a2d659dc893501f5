package history

import (
	"context"
	"errors"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
)

// This file starts new futures, and brings old ones back.

// A cut is where a future was dropped, with what is needed to bring it back.
type cut struct {
	at      moment
	dropped Journal
}

const maxCuts = 64

// Edit changes the world at the timeline's position, and so starts a new future.
// It returns the entity concerned, if any. After an error, nothing has changed.
func (t *Timeline) Edit(ctx context.Context, edit inspect.Edit) (ecs.Entity, error) {
	if err := t.past.resume(ctx, t.now); err != nil {
		return 0, err
	}
	t.past.keepHead()
	e, err := t.past.runner.makeEdit(edit)
	if err != nil {
		return 0, err
	}
	t.cutHere()
	t.journal.Edits = append(t.journal.Edits, Edit{At: t.now.Position, Edit: edit})
	t.addStep(Step{World: t.World(), Edit: &edit, Notes: t.past.runner.notes}, true)
	return e, nil
}

// Fork drops the known future, so that the next frame takes new input.
func (t *Timeline) Fork(ctx context.Context) error {
	if !t.InPast() {
		return nil
	}
	if err := t.past.resume(ctx, t.now); err != nil {
		return err
	}
	t.cutHere()
	return nil
}

// cutHere drops the future so that Undo can bring it back. The runner must have been resumed.
func (t *Timeline) cutHere() {
	dropped := t.journal.from(t.now.Frame, t.now.edits).clone()
	t.setCuts(append(t.cuts, cut{t.now, dropped}))
	t.changeFuture(Journal{})
	t.past.showRunner()
}

// setCuts keeps the latest cuts, and counts their frames against the budget.
func (t *Timeline) setCuts(cuts []cut) {
	t.cuts, t.past.cutBytes = cuts[max(0, len(cuts)-maxCuts):], 0
	for _, cut := range t.cuts {
		t.past.cutBytes += len(cut.dropped.Frames) * frameBytes
	}
}

// changeFuture makes the moment on show the head, with future yet to be run.
func (t *Timeline) changeFuture(future Journal) {
	changed := t.InPast() || !future.isEmpty()
	t.replaceFuture(t.now, t.World(), future)
	t.past.dropAfter(t.now)
	t.log.dropAfter(t.now.Position)
	if changed {
		for _, listener := range t.listeners {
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
	if err := t.show(ctx, last.at); err != nil {
		return err
	}
	t.setCuts(t.cuts[:len(t.cuts)-1])
	t.changeFuture(last.dropped)
	t.past.abandonRunnerAfter(t.now)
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
	return t.journal.upTo(first.at.Frame, first.at.edits).followedBy(first.dropped), first.at.Position, true
}
