package history

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/replay"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
)

// This file starts new futures, and brings old ones back.

// Edit changes the world at the timeline's position, and so starts a new future.
// It returns the entity concerned, if any. After an error, nothing has changed.
func (h *History) Edit(ctx context.Context, edit inspect.Edit) (_ ecs.Entity, err error) {
	if within := h.Within(); within.Index > 0 {
		// The edit is tried at the system's end. If it fails, come back to the row or line.
		defer func() {
			if err != nil {
				err = cmp.Or(h.seekWithin(ctx, h.now.Position, within, false), err)
			}
		}()
	}
	if err := h.resumeAt(ctx, h.here()); err != nil {
		return 0, err
	}
	h.past.keepHead()
	entry := replay.Edit{At: h.now.Position, Edit: edit}
	entry.IdentifySubjects(h.birthsSoFar(), h.World())
	e, step, err := h.past.runner.MakeEdit(edit)
	h.past.runner.knowsNotes = err == nil
	if err != nil {
		return 0, err
	}
	h.cutHere()
	h.journal.Edits = append(h.journal.Edits, entry)
	h.addStep(step, true)
	h.keepLatestCode()
	h.applyJournalledEdits(nil)
	return e, nil
}

// Fork drops the known future, so that the next frame takes new input.
func (h *History) Fork(ctx context.Context) error {
	if !h.InPast() {
		return nil
	}
	if err := h.resumeAt(ctx, h.here()); err != nil {
		return err
	}
	h.cutHere()
	h.keepLatestCode()
	h.applyJournalledEdits(nil)
	return nil
}

// cutHere drops the future so that Undo can bring it back. The runner must have been resumed.
func (h *History) cutHere() {
	cut := replay.Cut{At: h.Portable(h.now.Position), Edits: h.now.Edits}
	cut.Dropped = h.portableAfter(cut)
	h.setCuts(append(h.cuts, cut))
	h.changeFuture(replay.Journal{})
	h.past.showRunner()
	h.Signals.Forked.tell(cut)
}

// setCuts keeps the latest cuts, and counts their frames against the budget.
func (h *History) setCuts(cuts []replay.Cut) {
	forgotten := max(0, len(cuts)-replay.MaxCuts)
	h.cuts, h.cutBytes = cuts[forgotten:], 0
	h.inheritedCuts = max(0, min(len(h.cuts), h.inheritedCuts-forgotten))
	for _, cut := range h.cuts {
		h.cutBytes += len(cut.Dropped.Frames) * frameBytes
	}
	h.past.otherBytes = h.births.bytes + h.cutBytes
}

// changeFuture makes the moment on show the head, with future yet to be run.
func (h *History) changeFuture(future replay.Journal) {
	changed := h.InPast() || !future.IsEmpty()
	h.replaceFuture(h.now, h.World(), future)
	h.past.dropAfter(h.now)
	h.capture = nil
	h.births.set(h.birthsSoFar())
	h.log.dropAfter(h.now)
	if changed {
		h.Signals.FutureChanged.tell(h.now.Position)
	}
}

// OwnCuts is Cuts without those that the timeline was opened with.
func (h *History) OwnCuts() int { return len(h.cuts) - h.inheritedCuts }

// Journal returns a copy of the journal, with only the edits that an App of the
// latest code can apply as they are, running from the start.
func (h *History) Journal() replay.Journal {
	_, keptWorld := h.KeptWorldAt()
	j := h.portableAfter(replay.Cut{})
	j.Edits = slices.DeleteFunc(j.Edits, func(edit replay.Edit) bool {
		return edit.Foreign || edit.Op == replay.ChangeCode || keptWorld && len(edit.Entities)+len(edit.Systems) > 0
	})
	return j
}

// Past returns a copy of the whole journal and of the cuts.
func (h *History) Past() replay.Past {
	past := replay.Past{Cuts: h.cuts}.Clone()
	past.Journal = h.portableAfter(replay.Cut{})
	return past
}

// Undo takes back the latest edit or fork: it goes to where that was made, and
// brings back the future that was known before.
func (h *History) Undo(ctx context.Context) error {
	if len(h.cuts) == 0 {
		return errors.New("there is no edit to undo")
	}
	last := h.cuts[len(h.cuts)-1]
	if err := h.goToCut(ctx, last); err != nil {
		return err
	}
	h.setCuts(h.cuts[:len(h.cuts)-1])
	h.changeFuture(last.Dropped)
	h.past.abandonRunnerAfter(h.now)
	h.keepLatestCode()
	h.Signals.Undone.tell(last)
	return nil
}

// goToCut may have to run new frames. Say an edit in frame 50 is followed by one in frame 10.
// Undoing the second leaves the head in frame 10, and undoing the first then needs frame 50.
func (h *History) goToCut(ctx context.Context, cut replay.Cut) (err error) {
	if h.clamp(cut.At).Compare(h.head.Position) > 0 {
		err = h.Seek(ctx, cut.At)
	} else if cut.Edits > h.head.Edits {
		err = h.goToHead(ctx)
	}
	if err != nil {
		return err
	}
	at := h.clamp(cut.At)
	if cut.Edits < h.arrivalAt(at).Edits || cut.Edits > h.momentAt(at).Edits {
		return errors.New("the edit cannot be undone, because its place among the other edits is lost")
	}
	return h.show(ctx, moment{Position: at, Edits: cut.Edits})
}

// FormerJournal returns the journal as it was before the timeline's latest edit or
// fork, and where the two futures part. Edits in a row at one position count as one.
func (h *History) FormerJournal() (journal replay.Journal, parted trace.Position, ok bool) {
	cuts := h.cuts[h.inheritedCuts:]
	if len(cuts) == 0 {
		return replay.Journal{}, trace.Position{}, false
	}
	i := len(cuts) - 1
	for i > 0 && cuts[i-1].At == cuts[i].At {
		i--
	}
	journal = h.journal.Before(cuts[i]).Clone()
	journal.Extend(cuts[i].Dropped)
	return journal, h.clamp(cuts[i].At), true
}
