package sandbox

import (
	"image"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/keymap"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/canvas"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/panel"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/terminal"
)

// editingLayer gives every key to the editor. It never waits for the world, so a script
// that is stuck in a loop can be fixed meanwhile.
type editingLayer struct{ *Sandbox }

func (l editingLayer) action(stroke keymap.Stroke) string {
	if stroke.Text != "" {
		return ""
	}
	return l.keys.Action(stroke, keymap.Editor)
}

func (l editingLayer) press(stroke keymap.Stroke, action string) bool {
	e := l.code.editor
	if stroke.Name != "" {
		l.messages.clear()
	}
	switch {
	case action == "editor.leave" && !e.IsCompleting():
		l.stopEditing()
	case action == "editor.save":
		l.saveAndRun()
	case action == "editor.copy", action == "editor.cut":
		l.code.clipboard = e.Copy(action == "editor.cut")
		l.send(terminal.Copy(l.code.clipboard))
	case action == "editor.paste" && l.code.clipboard == "":
		l.messages.flash(panel.Notice, "Nothing is copied here yet. To paste from another program, use the terminal's own key.")
	case action == "editor.paste":
		e.Paste(l.code.clipboard)
	case action == "editor.find", action == "editor.find-next" && l.code.sought == "":
		l.layers.push(newPrompt(l.Sandbox, panel.Question{Label: "Find:", Text: l.code.sought, Answer: l.find}))
	case action == "editor.find-next":
		l.find(l.code.sought)
	case action == "editor.open":
		l.askForFile()
	default:
		e.Press(stroke, action)
	}
	l.tellEditorsNews()
	return true
}

func (l editingLayer) find(words string) panel.Request {
	if l.code.sought = words; words != "" && !l.code.editor.Find(words) {
		l.messages.flash(panel.Notice, "The file has no "+words)
	}
	return panel.Request{}
}

// click leaves the editor for any other panel. The wheel scrolls the task too, and leaves the keys here.
func (l editingLayer) click(g keymap.Gesture) bool {
	at := image.Pt(g.X, g.Y)
	over, action := l.workspace.placeAt(at).Name, l.bars.ActionAt(at)
	switch {
	case over == panel.EditorName:
		l.clickInCode(g)
	case g.Kind == ecs.Scroll:
		if over == panel.GuideName {
			l.guide.Act(g.ListAction(), nil)
		}
	case keymap.IsEditors(action):
		l.press(keymap.Stroke{Name: l.keys.Key(action)}, action)
	case l.stopEditing():
		return l.layers.panels().click(g)
	}
	return true
}

// clickInCode begins to edit, unless it is the wheel that has turned.
func (m *Sandbox) clickInCode(g keymap.Gesture) {
	switch {
	case g.Kind == ecs.Scroll:
		m.code.editor.Scroll(g.WheelY)
	case g.Button != ecs.MouseLeft:
	case m.code.isEditing || m.edit(m.code.editor.Path(), nil):
		m.code.editor.Click(image.Pt(g.X, g.Y), m.now)
		m.layers.panels().mouse.drag = selecting
	}
}

func (l editingLayer) hints() []panel.Hint {
	if l.code.editor.IsCompleting() {
		return []panel.Hint{hint("editor.complete", "take this name"), hint("editor.leave", "close the list")}
	}
	hints := []panel.Hint{hint("editor.save", "save and run"), hint("editor.complete", "complete")}
	if l.code.editor.HasMark() {
		hints = append(hints, hint("editor.error", "to the error"))
	}
	if l.guide == nil { // An exercise has one file to edit.
		hints = append(hints, hint("editor.open", "open a file"))
	}
	leave := hint("editor.leave", "save and leave")
	if l.code.isRefused {
		leave.Label = "leave without saving"
	}
	return append(hints, hint("editor.undo", "undo"), hint("editor.find", "find"),
		hint("editor.copy", "copy"), hint("editor.paste", "paste"), leave)
}

func (l editingLayer) draw(whole canvas.Canvas, _ regions) {
	l.code.editor.DrawCompletion(whole, l.workspace.theme)
}
