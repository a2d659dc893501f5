package session

import (
	"context"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/debugger"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/search"
)

// History keeps only its latest notes. Those of an earlier position are found by running its frames again.

// notesAreGone reports whether history lacks the notes of the position's frame.
func notesAreGone(t *debugger.Timeline) bool {
	notes, past := t.Notes()
	return t.HasDroppedNotes() && (past == 0 || t.InPast() && notes[0].At.Frame == t.Position().Frame)
}

// wantsOldNotes is false while playing, which would run each frame many times over.
func (s Status) wantsOldNotes() bool { return s.NotesGone && !s.Playing }

func (f *Found) recallNotes(ctx context.Context, t *debugger.Timeline) {
	if notes, err := search.RecentNotes(ctx, t.History); err == nil {
		f.RecalledNotes, f.Recalled = notes, true
	}
}
