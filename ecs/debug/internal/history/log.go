package history

import (
	"slices"
	"sort"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
)

// A log keeps recent notes. Warnings and errors are kept apart, so that no flood
// pushes them out, and one that comes again is only counted.
type log struct {
	notes    []inspect.Note
	problems []*problem
	known    map[problemKey]*problem
}

const (
	mostNotes    = 4000
	mostProblems = 200
	mostSpells   = 1000
)

type problemKey struct {
	kind               inspect.NoteKind
	system, text, code string
	source             inspect.Source
}

type problem struct {
	note   inspect.Note
	spells []spell
}

// A spell is a row of frames in which a problem came up.
type spell struct {
	first, last inspect.Position
	count       int
}

func keyOf(note inspect.Note) problemKey {
	key := problemKey{note.Kind, note.System, note.Text, note.Code, note.Source}
	if note.Code == inspect.DeadEntity {
		key.text = "" // the same mistake, whichever entity it hits
	}
	return key
}

// add reports whether the note repeats a known problem.
func (l *log) add(note inspect.Note) (repeat bool) {
	if note.Kind != inspect.Warned && note.Kind != inspect.Failed {
		if len(l.notes) == 2*mostNotes {
			l.notes = slices.Delete(l.notes, 0, mostNotes)
		}
		l.notes = append(l.notes, note)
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
		p.count(note.At, max(1, note.More))
	}
	return repeat
}

// latestOf returns the problem that a note of "so many more" most likely stands for.
func (l *log) latestOf(note inspect.Note) *problem {
	for _, p := range slices.Backward(l.problems) {
		if p.note.Kind == note.Kind && p.spells[len(p.spells)-1].last == note.At {
			return p
		}
	}
	return nil
}

func (l *log) newProblem(note inspect.Note) *problem {
	if l.known == nil {
		l.known = map[problemKey]*problem{}
	}
	if len(l.problems) == mostProblems {
		// The earliest are usually the cause of the rest, so one in the middle goes.
		delete(l.known, keyOf(l.problems[mostProblems/2].note))
		l.problems = slices.Delete(l.problems, mostProblems/2, mostProblems/2+1)
	}
	p := &problem{note: note}
	l.problems, l.known[keyOf(note)] = append(l.problems, p), p
	return p
}

func (p *problem) count(at inspect.Position, times int) {
	n := len(p.spells)
	if n == 0 || at.Frame > p.spells[n-1].last.Frame+1 && n < mostSpells {
		p.spells = append(p.spells, spell{first: at})
	}
	latest := &p.spells[len(p.spells)-1]
	latest.last, latest.count = at, latest.count+times
}

// upTo returns the spells as they stood at a position. One that it cuts is taken to be even.
func (p *problem) upTo(at inspect.Position) []spell {
	spells := p.spells[:sort.Search(len(p.spells), func(i int) bool { return p.spells[i].first.Compare(at) > 0 })]
	if len(spells) == 0 || spells[len(spells)-1].last.Compare(at) <= 0 {
		return spells
	}
	cut := spells[len(spells)-1]
	last := inspect.Position{Frame: at.Frame, Turn: min(at.Turn, cut.last.Turn)}
	if at.Turn < cut.last.Turn && at.Frame > cut.first.Frame {
		last = inspect.Position{Frame: at.Frame - 1, Turn: cut.last.Turn}
	}
	cut.count = max(1, cut.count*(last.Frame-cut.first.Frame+1)/(cut.last.Frame-cut.first.Frame+1))
	cut.last = last
	return append(slices.Clone(spells[:len(spells)-1]), cut)
}

func (l *log) notesUpTo(at inspect.Position) []inspect.Note {
	return l.notes[:sort.Search(len(l.notes), func(i int) bool { return l.notes[i].At.Compare(at) > 0 })]
}

func (l *log) dropAfter(at inspect.Position) {
	l.notes = l.notesUpTo(at)
	l.problems = slices.DeleteFunc(l.problems, func(p *problem) bool {
		if p.spells = p.upTo(at); len(p.spells) == 0 {
			delete(l.known, keyOf(p.note))
		}
		return len(p.spells) == 0
	})
}

// Notes returns the recent notes of all of history, oldest first, apart from
// warnings and errors. The first past of them lie at or before the timeline's
// position. Do not change them.
func (t *Timeline) Notes() (notes []inspect.Note, past int) {
	return t.log.notes, len(t.log.notesUpTo(t.now.Position))
}

// A Problem is a warning or an error, with how often it has come up.
type Problem struct {
	// Note is its first occurrence.
	inspect.Note
	Last  inspect.Position
	Count int
}

// Problems returns the warnings and errors up to the timeline's position, oldest first.
func (t *Timeline) Problems() []Problem {
	var problems []Problem
	for _, p := range t.log.problems {
		found := Problem{Note: p.note}
		for _, spell := range p.upTo(t.now.Position) {
			found.Last, found.Count = spell.last, found.Count+spell.count
		}
		if found.Count > 0 {
			problems = append(problems, found)
		}
	}
	return problems
}

// ErrorFrames returns the frames, in all of history, in which a system began to fail.
func (t *Timeline) ErrorFrames() []int {
	var frames []int
	for _, p := range t.log.problems {
		for i := 0; p.note.Kind == inspect.Failed && i < len(p.spells); i++ {
			frames = append(frames, p.spells[i].first.Frame)
		}
	}
	return frames
}
