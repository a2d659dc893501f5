package sandbox

import (
	"os/exec"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/userfile"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/canvas"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/editor"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/panel"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/terminal"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/text"
)

// code is the editor, and what it keeps from file to file.
type code struct {
	// editor is nil until a file is opened.
	editor    *editor.Editor
	isEditing bool
	// isRefused is set after a try to leave has failed to save.
	isRefused         bool
	clipboard, sought string
}

// editScript opens the line that Source shows, or else that of an error, or else the place where the user left off.
func editScript(m *Sandbox) {
	s := m.script()
	if s.Entry == "" {
		m.messages.say(panel.Plain, m.whyNoScript())
		return
	}
	file, place := s.path(s.Entry), (*trace.Source)(nil)
	switch shown := m.workspace.source.Cursor(); {
	case m.workspace.plan.Drawer == panel.SourceName && m.messages.loadError == nil && userfile.Exists(s.path(shown.File)) && shown.File != "":
		file, place = s.path(shown.File), &shown
	case m.guide == nil && isScript(s.Diagnosis.Source.File):
		file = s.path(s.Diagnosis.Source.File)
	case m.guide == nil && m.code.editor != nil:
		file = m.code.editor.Path()
	}
	m.edit(file, place)
}

func (m *Sandbox) whyNoScript() string {
	switch {
	case m.guide != nil:
		return "A built-in lesson has no file to edit. The exercises after it do."
	case m.rebuilder.child != nil:
		return "Edit the Go code in your own editor. Each save builds it again."
	case m.session.Run().Digest == "" && m.workspace.options.Link != nil:
		return "This sim is built in. To edit one of your own, choose New project in the menu."
	case m.session.Run().Digest == "":
		return "This sim is built in. Start one of your own with: ecs-sandbox new my-game"
	}
	return "This script is not in a folder of yours, so it cannot be edited."
}

// edit gives the keys to an editor, at a place in a file if there is one. It reports whether that is the sandbox's own.
func (m *Sandbox) edit(file string, place *trace.Source) bool {
	if !m.openCode(file) {
		return false
	}
	m.markCode()
	if place != nil {
		m.code.editor.GoTo(*place)
	}
	if program := editor.External(file, m.code.editor.Line()); m.workspace.options.ExternalEditor && program != nil {
		m.runProgram(program)
		return false
	}
	if err := m.code.editor.Refusal(); err != nil {
		m.messages.say(panel.Failure, err.Error())
		return false
	}
	if !m.code.isEditing {
		m.session.ReleaseKeys()
		m.layers.closeAll()
		m.layers.push(editingLayer{m})
		m.code.isEditing, m.workspace.plan.Maximised = true, false
	}
	return true
}

func (m *Sandbox) runProgram(program *exec.Cmd) {
	m.send(terminal.Exec(program, func(err error) tea.Msg {
		return jobDoneMsg{m, func() (request panel.Request) {
			if err != nil {
				request.Say = "The editor failed: " + err.Error() + ". Check the command in VISUAL or, if that is not set, in EDITOR."
			}
			return request
		}}
	}))
}

// openCode puts a file in the editor. It reports false if the one that is there cannot be saved, and so has to stay.
func (m *Sandbox) openCode(file string) bool {
	switch e := m.code.editor; {
	case e != nil && e.Path() == file:
		e.Refresh()
	case e != nil && !m.saveCode():
		return false
	default:
		m.code.editor = editor.Open(file)
	}
	m.tellEditorsNews()
	return true
}

// followScript brings the editor up to date with the files, and with the guide's choice of them.
func (m *Sandbox) followScript() {
	if s := m.script(); s.IsShown && !m.code.isEditing {
		m.openCode(s.path(s.Entry))
	} else if m.code.editor != nil {
		m.code.editor.Refresh()
	}
}

// markCode gives the editor the diagnosis, if that is about its file.
func (m *Sandbox) markCode() {
	s := m.script()
	if s.path(s.Diagnosis.Source.File) != m.code.editor.Path() {
		s.Diagnosis = trace.Diagnosis{}
	}
	m.code.editor.Mark(s.Diagnosis)
}

// drawCode draws the editor in its place, if it has one. Unlike the panels, it needs no world.
func (m *Sandbox) drawCode(screen canvas.Canvas) {
	place, ok := m.workspace.placeOf(panel.EditorName)
	if !ok {
		return
	}
	m.markCode()
	th, e := m.workspace.theme, m.code.editor
	title := text.TruncateLeft(english.Safe(text.ShortPath(e.Path())), place.Area.Dx()-32)
	frame := th.Frame
	if place.IsOpenBelow {
		frame = th.OpenFrame
	}
	_, hasKeys := m.layers.top().(editingLayer)
	e.Draw(frame(sub(screen, place.Area), title, e.Note(th), m.code.isEditing), th, m.code.isEditing)
	if !hasKeys {
		screen.HideCursor()
	}
}
