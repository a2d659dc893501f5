package panel

import (
	"cmp"
	"slices"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
)

// An entry is one row of the Events panel: a note, and those like it that came just before.
type entry struct {
	*trace.Note
	// index is the note's place in the view's notes, or -1 for a warning or an error.
	index int
	count int
	last  trace.Position

	// An entry can be the root of a tree: of the cascade that it set off, or of its stack.
	// below counts the rest of that tree, which follows it if it is open.
	below int
	open  bool
	// depth is 0 for a root.
	depth int
	// call is set for a row of a stack.
	call *trace.Call
	// words is set for a row that holds a part of a long warning or error, and wrapped for its root.
	words   string
	wrapped bool
}

// A category is a family of notes that the panel can be limited to.
type category struct {
	name  string
	kinds []trace.NoteKind
}

var categories = []category{
	{"", nil},
	{"events", []trace.NoteKind{trace.Sent, trace.Read, trace.Triggered, trace.Observed}},
	{"commands", []trace.NoteKind{trace.Spawned, trace.Despawned, trace.Inserted, trace.Removed, trace.Related, trace.Unrelated, trace.StateChanged}},
	{"log", []trace.NoteKind{trace.Logged}},
	{"problems", []trace.NoteKind{trace.Warned, trace.Failed}},
	{"log and problems", []trace.NoteKind{trace.Logged, trace.Warned, trace.Failed}},
}

// ShowOutput limits the panel to what the sim has said itself, and to its warnings and errors.
func (p *Events) ShowOutput() { p.category = len(categories) - 1 }

func (p *Events) admits(note *trace.Note, v *View) bool {
	return (p.category == 0 || slices.Contains(categories[p.category].kinds, note.Kind)) &&
		(p.filter == "" || contains(p.filter, v.title(note.System), v.title(note.Observer), note.Subject, note.Text, verbs[note.Kind]))
}

// gather lists the entries up to the position, oldest first. It formats none of them.
func (p *Events) gather(v *View) []entry {
	roots := p.roots[:0]
	p.forest = forestOf(v.Notes, p.forest)
	for i, node := range p.forest {
		if note := &v.Notes[i]; node.cause < 0 && p.admitsTree(i, v) {
			next := entry{Note: note, index: i, count: max(1, note.More), last: note.At, below: node.below}
			next.open = p.isOpen(next, v)
			roots = p.fold(roots, next, v)
		}
	}
	for i := range v.Problems {
		if problem := &v.Problems[i]; p.admits(&problem.Note, v) {
			next := entry{Note: &problem.Note, index: -1, count: problem.Count, last: problem.Last, below: max(1, len(callsOf(&problem.Note)))}
			next.open = p.isOpen(next, v)
			at, _ := slices.BinarySearchFunc(roots, problem.Last, func(e entry, last trace.Position) int {
				return cmp.Or(e.last.Compare(last), -1) // It goes after those of the same position.
			})
			roots = slices.Insert(roots, at, next)
		}
	}
	p.roots, p.entries = roots, p.entries[:0]
	for _, root := range roots {
		p.entries = p.appendTree(p.entries, root, v)
	}
	return p.entries
}

// admitsTree lets a whole cascade through the filter if any of its notes passes.
func (p *Events) admitsTree(root int, v *View) bool {
	return !p.filtered() || !p.forest.walk(root, 0, func(i, _ int) bool { return !p.admits(&v.Notes[i], v) })
}

// readersOf names the systems that have read a sent event so far.
func readersOf(sent entry, notes []trace.Note) (readers []string) {
	// An event lives into the next frame, or until a fixed step has seen it.
	const maxFrames = 30
	for i := sent.index + 1; i < len(notes) && notes[i].At.Frame <= sent.At.Frame+maxFrames; i++ {
		note := &notes[i]
		same := note.Serial == sent.Serial || note.More > 0 && note.Serial <= sent.Serial
		if note.Kind == trace.Read && same && note.SentIn == sent.SentIn && note.Subject == sent.Subject && !slices.Contains(readers, note.System) {
			readers = append(readers, note.System)
		}
	}
	return readers
}
