package panel

import (
	"image"
	"slices"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/keymap"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/canvas"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/text"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/theme"
)

// Bars draws the rows above and below the panels. They are made from the session's Status and
// not from the world, so they stay alive while a system is running.
type Bars struct {
	Theme *theme.Theme
	Keys  keymap.Bindings

	buttons []button
	// rendered holds the words of the latest rows, since most are the same in the next picture.
	rendered map[word]string
	track    image.Rectangle
	length   int
}

// A button is a piece of text that can be clicked for an action.
type button struct {
	area   image.Rectangle
	action string
}

// ActionAt returns the action of the text at a cell, or "".
func (b *Bars) ActionAt(at image.Point) string {
	for _, button := range b.buttons {
		if at.In(button.area) {
			return button.action
		}
	}
	return ""
}

// A word is a piece of the header or of the hints. A click on it does its action.
type word struct {
	ink          theme.Ink
	text, action string
	// before and after are its padding.
	before, after int
}

func badge(ink theme.Ink, label, action string) word { return word{ink, label, action, 1, 1} }

func widthOf(words []word) (width int) {
	for _, w := range words {
		width += w.before + text.Width(w.text) + w.after
	}
	return width
}

// drawRow sets words against both ends of a row, and leaves out those on the left that do not fit.
func (b *Bars) drawRow(c canvas.Canvas, left, right []word) {
	width, _ := c.Size()
	room := width - widthOf(right)
	c.Clear()
	c.Draw(0, 0, b.join(c.Sub(0, 0, room, 1), left))
	c.Draw(room, 0, b.join(c.Sub(room, 0, width, 1), right))
}

// join lays out the words that fit in c, and makes a button of each.
func (b *Bars) join(c canvas.Canvas, words []word) string {
	room, _ := c.Size()
	var rendered []string
	x := 0
	for i, w := range words {
		if width := widthOf(words[i : i+1]); x+width <= room {
			rendered = append(rendered, b.render(w))
			b.buttons = append(b.buttons, button{c.Sub(x, 0, width, 1).Bounds(), w.action})
			x += width
		}
	}
	return strings.Join(rendered, "")
}

func (b *Bars) render(w word) string {
	const maxRendered = 256
	if rendered, ok := b.rendered[w]; ok {
		return rendered
	}
	if b.rendered == nil || len(b.rendered) >= maxRendered {
		b.rendered = map[word]string{}
	}
	b.rendered[w] = w.ink.Lipgloss().Padding(0, w.after, 0, w.before).Render(w.text)
	return b.rendered[w]
}

// A Hint suggests an action, in a word or two.
type Hint struct{ Action, Label string }

// opposites gives the step backwards that shares a hint with a step forwards.
var opposites = map[string]string{"step-frame": "back-frame", "step-system": "back-system", "step-fixed": "back-fixed"}

// DrawHints draws as many of the hints as fit, and always the last.
func (b *Bars) DrawHints(c canvas.Canvas, hints []Hint) {
	if len(hints) == 0 {
		c.Clear()
		return
	}
	width, _ := c.Size()
	last := b.hintWords(hints[len(hints)-1], 2)
	room := width - 1 - widthOf(last)
	var words []word
	for i, hint := range hints {
		next := b.hintWords(hint, min(2, 1+len(words)))
		repeated := slices.ContainsFunc(hints[:i], func(h Hint) bool { return h.Action == hint.Action })
		if !repeated && (widthOf(next) <= room || i == len(hints)-1) {
			words, room = append(words, next...), room-widthOf(next)
		}
	}
	b.drawRow(c, words, nil)
}

// hintWords returns a hint's keys and label after a gap, or nothing if its action has no key.
func (b *Bars) hintWords(hint Hint, gap int) (words []word) {
	if b.Keys.Key(hint.Action) == "" {
		return nil
	}
	for _, action := range []string{opposites[hint.Action], hint.Action} {
		if key := b.Keys.Key(action); key != "" {
			words = append(words, word{ink: b.Theme.Key, text: english.Safe(KeyLabel(key)), action: action, before: gap})
			gap = 1
		}
	}
	return append(words, word{ink: b.Theme.Muted, text: english.Safe(hint.Label), action: hint.Action, before: 1})
}
