package panel

import (
	"slices"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/text"
)

// A forest joins each note to its cause and its effects. The notes themselves come in the
// order of happening, in which an observer's commands wait until others have run.
type forest []node

// A node holds indices of notes, or -1 for none.
type node struct {
	cause, firstEffect, nextSibling int
	// below counts its effects, and all of theirs.
	below int
	// repeats is the note before it in the same folded row.
	repeats int
}

// forestOf joins some notes, in the memory of an old forest.
func forestOf(notes []trace.Note, old forest) forest {
	f, byID := old[:0], map[int]int{}
	for i := range notes {
		note, cause := &notes[i], -1
		if note.Cause != 0 {
			if at, known := byID[note.Cause]; known && notes[at].At == note.At {
				cause = at
			}
		}
		if note.ID != 0 {
			byID[note.ID] = i
		}
		f = append(f, node{cause: cause, firstEffect: -1, nextSibling: -1, repeats: -1})
	}
	for i := len(f) - 1; i >= 0; i-- {
		if f[i].cause >= 0 {
			cause := &f[f[i].cause]
			f[i].nextSibling, cause.firstEffect = cause.firstEffect, i
			cause.below += 1 + f[i].below
		}
	}
	return f
}

// walk visits a note and then each of its effects with theirs, until visit returns false.
func (f forest) walk(i, depth int, visit func(i, depth int) bool) bool {
	if !visit(i, depth) {
		return false
	}
	for effect := f[i].firstEffect; effect >= 0; effect = f[effect].nextSibling {
		if !f.walk(effect, depth+1, visit) {
			return false
		}
	}
	return true
}

// A treeKey finds a tree again, however the rows around it change.
type treeKey struct {
	at   trace.Position
	id   int
	text string
}

func (e entry) key() treeKey { return treeKey{e.At, e.ID, e.Text} }

// isOpen reports whether an entry's tree is shown. Unless the user has chosen, those of
// the latest step are.
func (p *Events) isOpen(e entry, v *View) bool {
	if e.below == 0 {
		return false
	}
	if open, chosen := p.opened[e.key()]; chosen {
		return open
	}
	return e.isLatest(v)
}

// isLatest reports whether an entry comes from the system or the frame just stepped over.
func (e entry) isLatest(v *View) bool {
	now := v.World.Position()
	return !v.PlayingFrames && (e.last == now || !v.MidFrame && e.last.Frame == now.Frame)
}

func (p *Events) setOpen(e entry, open bool) {
	if p.opened == nil {
		p.opened = map[treeKey]bool{}
	}
	p.opened[e.key()] = open
}

// appendTree adds a root and, if it is open, what lies below it.
func (p *Events) appendTree(entries []entry, root entry, v *View) []entry {
	entries = append(entries, root)
	switch {
	case !root.open:
	case root.index < 0:
		// The root's row also holds a frame, a system and a count.
		if words := english.Safe(root.Text); text.Width(words) > p.width*3/4-16 {
			entries[len(entries)-1].wrapped = true
			for _, line := range text.Wrap(words, p.width-2) {
				entries = append(entries, entry{Note: root.Note, index: -1, last: root.last, depth: 1, words: line})
			}
		}
		if root.Quote != "" {
			for _, line := range text.WrapMessage(root.Quote, p.width-2) {
				entries = append(entries, entry{Note: root.Note, index: -1, last: root.last, depth: 1, words: line})
			}
		}
		calls := callsOf(root.Note)
		for i := range calls {
			entries = append(entries, entry{Note: root.Note, index: -1, last: root.last, depth: 1, call: &calls[i]})
		}
	default:
		p.forest.walk(root.index, 0, func(i, depth int) bool {
			if note := &v.Notes[i]; depth > 0 {
				entries = append(entries, entry{Note: note, index: i, count: max(1, note.More), last: note.At, depth: depth})
			}
			return true
		})
	}
	return entries
}

// newestRoot returns the index of the last entry that hangs from no other.
func newestRoot(entries []entry) int {
	i := max(0, len(entries)-1)
	for i > 0 && entries[i].depth > 0 {
		i--
	}
	return i
}

// causeOf returns the index of the entry that one hangs from. A root has only itself.
func causeOf(entries []entry, i int) int {
	cause := i
	for cause > 0 && entries[i].depth > 0 && entries[cause].depth >= entries[i].depth {
		cause--
	}
	return cause
}

// branches returns the lines that join an entry to its tree, one column for each level.
func branches(entries []entry, i int) string {
	depth := entries[i].depth
	columns := slices.Repeat([]string{" "}, depth)
	columns[depth-1] = "└"
	// A level has a line if a later entry is at that level before any that is higher up.
	for level, next := depth, i+1; level > 0 && next < len(entries); next++ {
		switch later := entries[next].depth; {
		case later > level:
		case later == 0:
			level = 0
		case later == depth:
			columns[later-1], level = "├", later-1
		default:
			columns[later-1], level = "│", later-1
		}
	}
	return strings.Join(columns, "")
}

// mentioned returns the living entities that a note names, those in its data included.
func mentioned(note *trace.Note, w *inspect.World) (entities []ecs.Entity) {
	var add func(value.Value)
	add = func(data value.Value) {
		if e := data.Entity(); data.Kind() == value.Entity && w.Valid(e) && !slices.Contains(entities, e) {
			entities = append(entities, e)
		}
		for _, item := range data.All() {
			add(item)
		}
	}
	add(value.OfEntity(note.Entity))
	add(value.OfEntity(note.Other))
	add(note.Value)
	return entities
}
