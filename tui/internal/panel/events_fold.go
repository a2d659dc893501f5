package panel

import (
	"slices"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
)

// An entry is one row of the Events panel: a note, and those like it that came just before.
type entry struct {
	*inspect.Note
	// index is the note's place in the view's notes, or -1 for a warning or an error.
	index int
	count int
	last  inspect.Position
	// mixed is set when the notes are about entities of different names.
	mixed bool
}

// A category is a family of notes that the panel can be limited to.
type category struct {
	name  string
	kinds []inspect.NoteKind
}

var categories = []category{
	{"", nil},
	{"events", []inspect.NoteKind{inspect.Sent, inspect.Read}},
	{"commands", []inspect.NoteKind{inspect.Spawned, inspect.Despawned, inspect.Inserted, inspect.Removed}},
	{"log", []inspect.NoteKind{inspect.Logged}},
	{"problems", []inspect.NoteKind{inspect.Warned, inspect.Failed}},
}

func (p *Events) admits(note *inspect.Note) bool {
	return (p.category == 0 || slices.Contains(categories[p.category].kinds, note.Kind)) &&
		(p.filter == "" || contains(p.filter, note.System, note.Subject, note.Text, verbs[note.Kind]))
}

// gather lists the entries up to the position, oldest first. It formats none of them.
func (p *Events) gather(v *View) []entry {
	entries := p.entries[:0]
	for i := range v.Notes {
		note := &v.Notes[i]
		if !p.admits(note) {
			continue
		}
		next := entry{Note: note, index: i, count: max(1, note.More), last: note.At}
		if like := p.repeated(entries, note, v); like >= 0 {
			if note.More > 0 {
				next.Note, next.index = entries[like].Note, entries[like].index
			}
			next.mixed = entries[like].mixed || nameIn(next.Note) != nameIn(entries[like].Note)
			next.count += entries[like].count
			entries = slices.Delete(entries, like, like+1)
		}
		entries = append(entries, next)
	}
	for i := range v.Problems {
		if problem := &v.Problems[i]; p.admits(&problem.Note) {
			at, _ := slices.BinarySearchFunc(entries, problem.Last, func(e entry, last inspect.Position) int {
				return e.last.Compare(last)*2 - 1 // after those of the same position
			})
			entries = slices.Insert(entries, at, entry{Note: &problem.Note, index: -1, count: problem.Count, last: problem.Last})
		}
	}
	p.entries = entries
	return entries
}

// nameIn returns the label of a note's entity without the id that ends it.
func nameIn(note *inspect.Note) string {
	return note.Text[:max(0, strings.LastIndexByte(note.Text, ' '))]
}

// entities says which entities an entry is about.
func (e entry) entities() string {
	if e.mixed {
		return e.Text + ", …"
	}
	return e.Text
}

// repeated returns the recent entry that a note folds into, or -1. Looking a few
// rows back catches systems that take turns to say the same thing every frame.
func (p *Events) repeated(entries []entry, note *inspect.Note, v *View) int {
	const maxRowsBack = 4
	if p.unfolded && note.More == 0 {
		return -1
	}
	// What the latest turn did is kept apart from earlier frames.
	latest := v.MidFrame && note.At == v.World.Position()
	for i := len(entries) - 1; i >= max(0, len(entries)-maxRowsBack); i-- {
		e := entries[i]
		alike := e.Kind == note.Kind && e.System == note.System && (e.Subject == note.Subject || note.More > 0 && note.Subject == "") &&
			(note.Kind != inspect.Logged || e.Text == note.Text)
		if alike && (e.last == note.At || !latest && (i == len(entries)-1 || note.At.Frame-e.last.Frame <= 1)) {
			return i
		}
	}
	return -1
}

// readersOf names the systems that have read a sent event so far.
func readersOf(sent entry, notes []inspect.Note) (readers []string) {
	// An event lives into the next frame, or until a fixed step has seen it.
	const maxFrames = 30
	for i := sent.index + 1; i < len(notes) && notes[i].At.Frame <= sent.At.Frame+maxFrames; i++ {
		note := &notes[i]
		same := note.Serial == sent.Serial || note.More > 0 && note.Serial <= sent.Serial
		if note.Kind == inspect.Read && same && note.SentIn == sent.SentIn && note.Subject == sent.Subject && !slices.Contains(readers, note.System) {
			readers = append(readers, note.System)
		}
	}
	return readers
}
