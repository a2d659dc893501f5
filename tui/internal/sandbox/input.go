package sandbox

import (
	"slices"
	"strings"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/ecs-sandbox/ecs-sandbox/keymap"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/terminal"
)

// takeInput handles waiting input in the order it came, up to the first that needs
// the world while it is away. So no key of a burst is lost, or lands in the wrong place.
func (m *Sandbox) takeInput() {
	for len(m.waiting) > 0 && m.handle(m.waiting[0]) {
		m.waiting = m.waiting[1:]
	}
	if len(m.waiting) == 0 {
		return
	}
	m.session.CancelLookup()
	if at := m.wayOut(); at > 0 {
		m.waiting = m.waiting[at:]
		m.takeInput()
	}
}

// wayOut finds a waiting key that must not wait behind a job that may never end, or returns -1.
func (m *Sandbox) wayOut() int {
	busy, slow := m.session.Busy(m.now)
	typing := m.prompt != nil
	return slices.IndexFunc(m.waiting, func(msg tea.Msg) bool {
		stroke, _ := msg.(keymap.Stroke)
		switch m.actionOf(stroke) {
		case "console", "inspector.edit", "list.filter":
			typing = true
		case "quit-now":
			return true
		case "close":
			return slow
		case "quit", "help", "suspend":
			return slow && !typing || busy.Stuck > time.Second && m.prompt == nil
		}
		return false
	})
}

// handle reports false if the input has to wait for the world.
func (m *Sandbox) handle(msg tea.Msg) bool {
	switch msg := msg.(type) {
	case keymap.Stroke:
		return m.handleStroke(msg)
	case keymap.Gesture:
		return m.handleGesture(msg)
	case terminal.PasteMsg:
		m.paste(string(msg))
	}
	return true
}

func (m *Sandbox) handleStroke(stroke keymap.Stroke) bool {
	action := m.actionOf(stroke)
	switch {
	case stroke.Name == "":
		if stroke.Phase == keymap.Up || m.capturing {
			m.session.Stroke(stroke, m.now)
		}
		if m.prompt != nil && stroke.Text != "" {
			return m.typeIn(stroke)
		}
	case action == "quit-now", action == "suspend" && m.prompt != nil:
		return m.act(action)
	case m.quitting:
		m.confirmQuit(stroke, action)
	case m.prompt != nil:
		return m.typeIn(stroke)
	case m.help != nil:
		return m.browseHelp(action)
	case action != "":
		return m.act(action)
	default:
		m.session.Stroke(stroke, m.now)
	}
	return true
}

func (m *Sandbox) browseHelp(action string) bool {
	if strings.HasPrefix(action, "list.") {
		action = m.help.Act(action)
	}
	return m.leaveHelp(action)
}

// leaveHelp closes the help to do an action, if there is one.
func (m *Sandbox) leaveHelp(action string) bool {
	help := m.help
	if action == "" {
		return true
	}
	if m.help = nil; action != "close" && action != "help" && !m.act(action) {
		m.help = help
		return false
	}
	return true
}

func (m *Sandbox) confirmQuit(stroke keymap.Stroke, action string) {
	m.quitting, m.message = false, message{}
	switch {
	case action == "quit" || strings.EqualFold(stroke.Name, "y"):
		m.send(tea.Quit)
	case action == "record":
		m.act(action)
	}
}

func (m *Sandbox) send(cmd tea.Cmd) { m.commands = append(m.commands, cmd) }
