package history

import (
	"slices"
	"sort"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
)

// A noteLog keeps recent notes. Warnings and errors are kept apart, so that no flood
// pushes them out, and one that comes again is only counted.
type noteLog struct {
	// onNote, if set, is told of each note, and whether it repeats a known problem.
	onNote func(note trace.Note, repeat bool)

	notes []trace.Note
	// edits has an entry for each of the notes: the number of edits that had been made by then.
	// A position alone cannot tell the notes of an edit from those of the turn before it.
	edits []int
	// dropped is set once the earliest notes have been dropped to make room.
	dropped bool
	// stateChanges stay even when their notes are dropped.
	stateChanges []trace.Position
	problems     []*problem
	known        map[problemKey]*problem
}

const (
	maxNotes    = 4000
	maxProblems = 200
	maxStreaks  = 1000
)

type problemKey struct {
	kind               trace.NoteKind
	system, text, code string
	source             trace.Source
}

type problem struct {
	note    trace.Note
	streaks []streak
}

// A streak is a run of frames in which a problem came up.
type streak struct {
	first, last trace.Position
	count       int
	// edits counts those that had been made when it began.
	edits int
}

func keyOf(note trace.Note) problemKey {
	key := problemKey{note.Kind, note.System, note.Text, note.Code, note.Source}
	if note.Code == trace.DeadEntity {
		key.text = "" // the same mistake, whichever entity it hits
	}
	return key
}

// add takes notes that came when some number of edits had been made.
func (l *noteLog) add(edits int, notes ...trace.Note) {
	for _, note := range notes {
		repeat := l.store(note, edits)
		if l.onNote != nil {
			l.onNote(note, repeat)
		}
	}
}

// store reports whether the note repeats a known problem.
func (l *noteLog) store(note trace.Note, edits int) (repeat bool) {
	if note.Kind == trace.StateChanged {
		l.stateChanges = append(l.stateChanges, note.At)
	}
	if !note.IsProblem() {
		if len(l.notes) == 2*maxNotes {
			l.notes, l.edits, l.dropped = slices.Delete(l.notes, 0, maxNotes), slices.Delete(l.edits, 0, maxNotes), true
		}
		l.notes, l.edits = append(l.notes, note), append(l.edits, edits)
		return false
	}
	p, repeat := l.known[keyOf(note)]
	if note.More > 0 {
		p, repeat = l.latestOf(note), true
	}
	if !repeat {
		p = l.newProblem(note)
	}
	if p != nil {
		p.count(moment{Position: note.At, Edits: edits}, max(1, note.More))
	}
	return repeat
}

// latestOf returns the problem that a note of "so many more" most likely stands for.
func (l *noteLog) latestOf(note trace.Note) *problem {
	for _, p := range slices.Backward(l.problems) {
		if p.note.Kind == note.Kind && p.streaks[len(p.streaks)-1].last == note.At {
			return p
		}
	}
	return nil
}

func (l *noteLog) newProblem(note trace.Note) *problem {
	if l.known == nil {
		l.known = map[problemKey]*problem{}
	}
	if len(l.problems) == maxProblems {
		// The earliest are usually the cause of the rest, so one in the middle goes.
		delete(l.known, keyOf(l.problems[maxProblems/2].note))
		l.problems = slices.Delete(l.problems, maxProblems/2, maxProblems/2+1)
	}
	p := &problem{note: note}
	l.problems, l.known[keyOf(note)] = append(l.problems, p), p
	return p
}

func (p *problem) count(at moment, times int) {
	n := len(p.streaks)
	if n == 0 || at.Frame > p.streaks[n-1].last.Frame+1 && n < maxStreaks {
		p.streaks = append(p.streaks, streak{first: at.Position, edits: at.Edits})
	}
	latest := &p.streaks[len(p.streaks)-1]
	latest.last, latest.count = at.Position, latest.count+times
}

// upTo returns the streaks as they stood at a position. A streak that the position
// divides is taken to be spread evenly over its frames.
func (p *problem) upTo(at trace.Position) []streak {
	streaks := p.streaks[:sort.Search(len(p.streaks), func(i int) bool { return p.streaks[i].first.Compare(at) > 0 })]
	if len(streaks) == 0 || streaks[len(streaks)-1].last.Compare(at) <= 0 {
		return streaks
	}
	cut := streaks[len(streaks)-1]
	last := trace.Position{Frame: at.Frame, Turn: min(at.Turn, cut.last.Turn)}
	if at.Turn < cut.last.Turn && at.Frame > cut.first.Frame {
		last = trace.Position{Frame: at.Frame - 1, Turn: cut.last.Turn}
	}
	cut.count = max(1, cut.count*(last.Frame-cut.first.Frame+1)/(cut.last.Frame-cut.first.Frame+1))
	cut.last = last
	return append(slices.Clone(streaks[:len(streaks)-1]), cut)
}

// HasDroppedNotes reports whether there were notes before those that [History.Notes] returns.
func (h *History) HasDroppedNotes() bool { return h.log.dropped }

func (l *noteLog) notesUpTo(at trace.Position) []trace.Note {
	return l.notes[:sort.Search(len(l.notes), func(i int) bool { return l.notes[i].At.Compare(at) > 0 })]
}

func (l *noteLog) dropAfter(m moment) {
	at := m.Position
	kept, _ := slices.BinarySearch(l.edits[:len(l.notesUpTo(at))], m.Edits+1)
	l.notes, l.edits = l.notes[:kept], l.edits[:kept]
	l.stateChanges = slices.DeleteFunc(l.stateChanges, func(change trace.Position) bool { return change.Compare(at) > 0 })
	l.problems = slices.DeleteFunc(l.problems, func(p *problem) bool {
		p.streaks = slices.DeleteFunc(p.upTo(at), func(s streak) bool { return s.edits > m.Edits })
		if len(p.streaks) == 0 {
			delete(l.known, keyOf(p.note))
		}
		return len(p.streaks) == 0
	})
}

// A Problem is a warning or an error, with how often it has come up.
type Problem struct {
	// Note is its first occurrence.
	trace.Note
	Last  trace.Position
	Count int
}

func (l *noteLog) problemsUpTo(at trace.Position) []Problem {
	var problems []Problem
	for _, p := range l.problems {
		found := Problem{Note: p.note}
		for _, streak := range p.upTo(at) {
			found.Last, found.Count = streak.last, found.Count+streak.count
		}
		if found.Count > 0 {
			problems = append(problems, found)
		}
	}
	return problems
}

func (l *noteLog) errorFrames() []int {
	var frames []int
	for _, p := range l.problems {
		for i := 0; p.note.Kind == trace.Failed && i < len(p.streaks); i++ {
			frames = append(frames, p.streaks[i].first.Frame)
		}
	}
	return frames
}
