package sandbox

import (
	"cmp"
	"image"
	"slices"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/keymap"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/canvas"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/panel"
)

// A dialogLayer asks the user to choose. Any key that is not a choice closes it.
type dialogLayer struct {
	*Sandbox
	dialog  *panel.Dialog
	choices []choice
}

// A choice is picked by its letter, by the key of its action, or with Enter or a click.
type choice struct {
	letter, action, label string
	do                    func(*Sandbox)
}

func openDialog(m *Sandbox, title, question string, choices ...choice) {
	dialog := &panel.Dialog{Title: title, Text: question}
	for _, c := range choices {
		dialog.Buttons = append(dialog.Buttons, panel.Button{Key: cmp.Or(c.letter, m.keys.Key(c.action)), Label: c.label})
	}
	m.layers.push(dialogLayer{m, dialog, choices})
}

func (l dialogLayer) action(stroke keymap.Stroke) string { return l.keys.Action(stroke, "dialog") }

func (l dialogLayer) press(stroke keymap.Stroke, action string) bool {
	picked := slices.IndexFunc(l.choices, func(c choice) bool {
		return c.letter != "" && strings.EqualFold(c.letter, stroke.Name) || c.action != "" && c.action == action
	})
	switch {
	case stroke.Name == "" && action == "":
	case picked >= 0:
		l.choose(picked)
	case action == "list.choose":
		l.choose(l.dialog.Cursor)
	case action == "list.expand", action == "next-panel":
		l.dialog.Move(1)
	case action == "list.collapse", action == "previous-panel":
		l.dialog.Move(-1)
	default:
		l.layers.pop()
	}
	return true
}

func (l dialogLayer) choose(i int) {
	l.layers.pop()
	if do := l.choices[i].do; do != nil {
		do(l.Sandbox)
	}
}

func (l dialogLayer) click(g keymap.Gesture) bool {
	at := image.Pt(g.X, g.Y)
	button, onButton := l.dialog.ButtonAt(at)
	switch {
	case g.Kind == ecs.Scroll:
	case onButton:
		l.choose(button)
	default:
		l.press(keymap.Stroke{}, cmp.Or(l.bars.ActionAt(at), "close"))
	}
	return true
}

func (l dialogLayer) hints() []panel.Hint {
	return []panel.Hint{hint("list.expand", "next choice"), hint("list.choose", "choose"), hint("close", "close")}
}

func (l dialogLayer) draw(_ canvas.Canvas, screen regions) {
	l.dialog.Draw(screen.body, l.workspace.theme)
}
