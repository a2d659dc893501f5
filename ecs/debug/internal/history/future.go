package history

import (
	"context"
	"errors"
	"slices"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/replay"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
)

// This file starts new futures, and brings old ones back.

// Edit changes the world at the timeline's position, and so starts a new future.
// It returns the entity concerned, if any. After an error, nothing has changed.
func (t *Timeline) Edit(ctx context.Context, edit inspect.Edit) (ecs.Entity, error) {
	if err := t.resumeAt(ctx, t.here()); err != nil {
		return 0, err
	}
	t.past.keepHead()
	entry := replay.Edit{At: t.now.Position, Edit: edit}
	entry.IdentifySubjects(t.birthsSoFar(), t.World())
	e, step, err := t.past.runner.MakeEdit(edit)
	t.past.runner.knowsNotes = err == nil
	if err != nil {
		return 0, err
	}
	t.cutHere()
	t.journal.Edits = append(t.journal.Edits, entry)
	t.addStep(step, true)
	t.keepLatestCode()
	t.applyJournalledEdits(nil)
	return e, nil
}

// Fork drops the known future, so that the next frame takes new input.
func (t *Timeline) Fork(ctx context.Context) error {
	if !t.InPast() {
		return nil
	}
	if err := t.resumeAt(ctx, t.here()); err != nil {
		return err
	}
	t.cutHere()
	t.keepLatestCode()
	t.applyJournalledEdits(nil)
	return nil
}

// cutHere drops the future so that Undo can bring it back. The runner must have been resumed.
func (t *Timeline) cutHere() {
	cut := replay.Cut{At: t.Portable(t.now.Position), Edits: t.now.Edits}
	cut.Dropped = t.portableAfter(cut)
	t.setCuts(append(t.cuts, cut))
	t.changeFuture(replay.Journal{})
	t.past.showRunner()
	for _, scribe := range t.scribes {
		scribe.Forked(cut)
	}
}

// setCuts keeps the latest cuts, and counts their frames against the budget.
func (t *Timeline) setCuts(cuts []replay.Cut) {
	forgotten := max(0, len(cuts)-replay.MaxCuts)
	t.cuts, t.cutBytes = cuts[forgotten:], 0
	t.inheritedCuts = max(0, min(len(t.cuts), t.inheritedCuts-forgotten))
	for _, cut := range t.cuts {
		t.cutBytes += len(cut.Dropped.Frames) * frameBytes
	}
	t.past.otherBytes = t.births.bytes + t.cutBytes
}

// changeFuture makes the moment on show the head, with future yet to be run.
func (t *Timeline) changeFuture(future replay.Journal) {
	changed := t.InPast() || !future.IsEmpty()
	t.replaceFuture(t.now, t.World(), future)
	t.past.dropAfter(t.now)
	t.capture = nil
	t.births.set(t.birthsSoFar())
	t.log.dropAfter(t.now.Position)
	if changed {
		for _, listener := range t.listeners {
			listener.Cut()
		}
	}
}

// Cuts returns the number of edits and forks that can be undone.
func (t *Timeline) Cuts() int { return len(t.cuts) }

// OwnCuts is Cuts without those that the timeline was opened with.
func (t *Timeline) OwnCuts() int { return len(t.cuts) - t.inheritedCuts }

// Journal returns a copy of the journal, with only the edits that an App of the
// latest code can apply as they are, running from the start.
func (t *Timeline) Journal() replay.Journal {
	_, keptWorld := t.KeptWorldAt()
	j := t.portableAfter(replay.Cut{})
	j.Edits = slices.DeleteFunc(j.Edits, func(edit replay.Edit) bool {
		return edit.Foreign || edit.Op == replay.ChangeCode || keptWorld && len(edit.Entities)+len(edit.Systems) > 0
	})
	return j
}

// Past returns a copy of the whole journal and of the cuts.
func (t *Timeline) Past() replay.Past {
	past := replay.Past{Cuts: t.cuts}.Clone()
	past.Journal = t.portableAfter(replay.Cut{})
	return past
}

// Undo takes back the latest edit or fork: it goes to where that was made, and
// brings back the future that was known before.
func (t *Timeline) Undo(ctx context.Context) error {
	if len(t.cuts) == 0 {
		return errors.New("there is no edit to undo")
	}
	last := t.cuts[len(t.cuts)-1]
	if err := t.goToCut(ctx, last); err != nil {
		return err
	}
	t.setCuts(t.cuts[:len(t.cuts)-1])
	t.changeFuture(last.Dropped)
	t.past.abandonRunnerAfter(t.now)
	t.keepLatestCode()
	for _, scribe := range t.scribes {
		scribe.Undone(last)
	}
	return nil
}

// goToCut may have to make history: undoing a later cut, made further back, leaves
// this one's position to be run again.
func (t *Timeline) goToCut(ctx context.Context, cut replay.Cut) (err error) {
	if t.clamp(cut.At).Compare(t.head.Position) > 0 {
		err = t.Seek(ctx, cut.At)
	} else if cut.Edits > t.head.Edits {
		err = t.goToHead(ctx)
	}
	if err != nil {
		return err
	}
	at := t.clamp(cut.At)
	if cut.Edits < t.arrivalAt(at).Edits || cut.Edits > t.momentAt(at).Edits {
		return errors.New("the edit cannot be undone, because its place among the other edits is lost")
	}
	return t.show(ctx, moment{Position: at, Edits: cut.Edits})
}

// FormerJournal returns the journal as it was before the timeline's latest edit or
// fork, and where the two futures part. Edits in a row at one position count as one.
func (t *Timeline) FormerJournal() (journal replay.Journal, parted inspect.Position, ok bool) {
	cuts := t.cuts[t.inheritedCuts:]
	if len(cuts) == 0 {
		return replay.Journal{}, inspect.Position{}, false
	}
	i := len(cuts) - 1
	for i > 0 && cuts[i-1].At == cuts[i].At {
		i--
	}
	journal = t.journal.Before(cuts[i]).Clone()
	journal.Extend(cuts[i].Dropped)
	return journal, t.clamp(cuts[i].At), true
}
