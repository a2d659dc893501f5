package editor

import (
	"slices"
	"strings"
)

// A buffer is a text with a selection, and the history of its changes. Places in it count bytes.
//
// The text is kept as the file has it, so "\r\n" is one character here.
type buffer struct {
	text string
	selection

	done, undone []step
	// isOpen is set while more typing belongs to the latest step.
	isOpen bool
	// onEdit is told of every change to the text, also by undo.
	onEdit func(edit)
}

// A selection runs from the anchor to the cursor, in either direction. If it is empty, there is only a cursor.
type selection struct{ anchor, cursor int }

func cursorAt(at int) selection { return selection{at, at} }

func (s selection) bounds() (from, to int) { return min(s.anchor, s.cursor), max(s.anchor, s.cursor) }
func (s selection) isEmpty() bool          { return s.anchor == s.cursor }

// An edit puts one text in the place of another.
type edit struct {
	at                int
	removed, inserted string
}

func (e edit) reversed() edit { return edit{e.at, e.inserted, e.removed} }

func (e edit) applyTo(text string) string {
	return text[:e.at] + e.inserted + text[e.at+len(e.removed):]
}

// follow returns where a place is after the edit.
func (e edit) follow(place int) int {
	if place < e.at {
		return place
	}
	return max(place-len(e.removed), e.at) + len(e.inserted)
}

// A step is what one undo takes back.
type step struct {
	edits         []edit
	before, after selection
}

func (b *buffer) selected() string {
	from, to := b.bounds()
	return b.text[from:to]
}

// choose moves the selection. What is typed next is a new step.
func (b *buffer) choose(s selection) { b.selection, b.isOpen = s, false }

// change makes some edits as one step. Each counts its place in the text that the one before has left.
func (b *buffer) change(edits ...edit) {
	edits = slices.DeleteFunc(edits, func(e edit) bool { return e.removed == e.inserted })
	if len(edits) == 0 {
		return
	}
	if !b.isOpen {
		b.done = append(b.done, step{before: b.selection})
	}
	for _, e := range edits {
		b.apply(e)
	}
	latest := &b.done[len(b.done)-1]
	latest.edits, latest.after, b.undone = append(latest.edits, edits...), b.selection, nil
}

func (b *buffer) apply(e edit) {
	b.text, b.selection = e.applyTo(b.text), selection{e.follow(b.anchor), e.follow(b.cursor)}
	b.onEdit(e)
}

// replace puts a text in the place of the selection, as a step of its own.
func (b *buffer) replace(text string) {
	b.isOpen = false
	b.typeIn(text)
	b.isOpen = false
}

// typeIn is replace for typing, which is undone a word at a time.
func (b *buffer) typeIn(text string) {
	from, _ := b.bounds()
	beginsWord := from > 0 && b.text[from-1] == ' ' && text != " "
	b.isOpen = b.isOpen && !beginsWord
	steps := len(b.done)
	b.change(edit{from, b.selected(), text})
	b.selection, b.isOpen = cursorAt(from+len(text)), b.isOpen || len(b.done) > steps
}

// become changes the text to another, and leaves alone what the two begin and end with.
func (b *buffer) become(text string) {
	b.isOpen = false
	b.change(difference(b.text, text))
}

// difference goes by whole lines, so it never splits a character.
func difference(from, to string) edit {
	was, now := slices.Collect(strings.Lines(from)), slices.Collect(strings.Lines(to))
	at := 0
	for len(was) > 0 && len(now) > 0 && was[0] == now[0] {
		at, was, now = at+len(was[0]), was[1:], now[1:]
	}
	for len(was) > 0 && len(now) > 0 && was[len(was)-1] == now[len(now)-1] {
		was, now = was[:len(was)-1], now[:len(now)-1]
	}
	return edit{at, strings.Join(was, ""), strings.Join(now, "")}
}

func (b *buffer) undo() {
	if len(b.done) == 0 {
		return
	}
	latest := b.done[len(b.done)-1]
	b.done, b.undone = b.done[:len(b.done)-1], append(b.undone, latest)
	for _, e := range slices.Backward(latest.edits) {
		b.apply(e.reversed())
	}
	b.choose(latest.before)
}

func (b *buffer) redo() {
	if len(b.undone) == 0 {
		return
	}
	next := b.undone[len(b.undone)-1]
	b.undone, b.done = b.undone[:len(b.undone)-1], append(b.done, next)
	for _, e := range next.edits {
		b.apply(e)
	}
	b.choose(next.after)
}
