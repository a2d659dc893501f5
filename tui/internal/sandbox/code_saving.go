package sandbox

import (
	"path/filepath"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/panel"
)

// saveCode reports whether all typing is in its file.
func (m *Sandbox) saveCode() bool {
	e := m.code.editor
	changed := e.IsChanged()
	err := e.Save()
	m.tellEditorsNews()
	if err != nil {
		m.messages.flash(panel.Failure, "Not saved: "+strings.ReplaceAll(err.Error(), e.Path(), filepath.Base(e.Path())))
	}
	if s := m.script(); changed && !e.IsChanged() && m.guide != nil && e.Path() == s.path(s.Entry) {
		m.guide.Saved()
	}
	return !e.IsChanged()
}

// saveAndRun only saves, and the watcher of the files then reloads. Without a change, the watcher has nothing to notice.
func (m *Sandbox) saveAndRun() {
	changed := m.code.editor.IsChanged()
	switch {
	case !m.saveCode() || changed:
	case m.guide != nil:
		m.carryOut(m.guide.Act("restart", nil))
	default:
		m.messages.flash(panel.Notice, "There is no change to save.")
	}
}

// stopEditing reports false if the text cannot be saved. A second try leaves all the same, and the draft keeps the typing.
func (m *Sandbox) stopEditing() bool {
	if m.code.isRefused = !m.saveCode() && !m.code.isRefused; m.code.isRefused {
		return false
	}
	m.layers.closeAll()
	m.code.isEditing = false
	if m.workspace.plan.Drawer == panel.ConsoleName {
		m.workspace.plan.Drawer = "" // What it says is about the code as it was before.
	}
	m.followScript()
	return true
}

func (m *Sandbox) tellEditorsNews() {
	if news := m.code.editor.TakeNews(); news != "" {
		m.messages.flash(panel.Notice, news)
		m.workspace.console.Add(panel.Notice, news) // The row may be too short for it.
	}
}
