package panel

import (
	"slices"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/canvas"
)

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
