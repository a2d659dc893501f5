package sandbox

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/keymap"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/panel"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/session"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/terminal"
)

// RedrawMsg asks for the whole screen to be painted again.
type RedrawMsg struct{}

// actions holds what each action of keymap's table does, apart from those of panels.
// None of them looks at the world, so they work while a system is running.
var actions = map[string]func(*Sandbox){
	"play":        (*Sandbox).togglePlay,
	"step-frame":  step(debug.ByFrame, 1),
	"back-frame":  step(debug.ByFrame, -1),
	"step-fixed":  step(debug.ByFixedStep, 1),
	"back-fixed":  step(debug.ByFixedStep, -1),
	"step-system": step(debug.BySystem, 1),
	"back-system": step(debug.BySystem, -1),
	"faster":      func(m *Sandbox) { m.session.Faster(1) },
	"slower":      func(m *Sandbox) { m.session.Faster(-1) },
	"restart": func(m *Sandbox) {
		m.session.Restart()
		m.flash(panel.Notice, "Restarted.")
	},
	"frame-rate": func(m *Sandbox) { m.session.CycleRate() },
	"lag-spike": func(m *Sandbox) {
		m.session.Lag()
		m.say(panel.Plain, fmt.Sprintf("A lag spike: one frame of %v.", session.LagSpike))
	},
	"max-fixed-steps": func(m *Sandbox) { m.session.CycleMaxSteps() },

	"continue":        toStop("continue"),
	"reverse":         toStop("reverse"),
	"break-when":      func(m *Sandbox) { m.askLine("break when", "stop when", "") },
	"delete-stops":    func(m *Sandbox) { m.session.Exec("delete all", m.now) },
	"scrub-forwards":  skip(0.025),
	"scrub-backwards": skip(-0.025),
	"first-frame":     skip(-1),
	"last-frame":      skip(1),
	"goto":            func(m *Sandbox) { m.askLine("goto", "go to frame", "") },
	"undo": func(m *Sandbox) {
		m.session.Pause(m.now)
		m.session.Undo()
	},
	"ghosts": func(m *Sandbox) { m.session.ToggleGhosts() },
	"check":  func(m *Sandbox) { m.session.Exec("check", m.now) },
	"record": func(m *Sandbox) { m.askLine("record", "record to", m.fileName(".esrec")) },
	"save":   func(m *Sandbox) { m.askLine("save", "save the world as", m.fileName(".esscene")) },

	"next-panel":     func(m *Sandbox) { m.cycleFocus(1) },
	"previous-panel": func(m *Sandbox) { m.cycleFocus(-1) },
	"maximise":       func(m *Sandbox) { m.plan.Maximised = !m.plan.Maximised },
	"tables": func(m *Sandbox) {
		if m.toggleDrawer(panel.TablesName); m.plan.Drawer != "" {
			m.focus(panel.TablesName)
		}
	},
	"console": func(m *Sandbox) { m.prompt = m.consolePrompt() },
	"help":    (*Sandbox).openHelp,
	"capture": func(m *Sandbox) { m.capturing = !m.capturing },
	"close":   (*Sandbox).closeSomething,
	"menu":    (*Sandbox).toMenu,
	"redraw":  func(m *Sandbox) { m.send(func() tea.Msg { return RedrawMsg{} }) },
	"suspend": func(m *Sandbox) { m.send(terminal.Suspend) },
	"quit":    (*Sandbox).quit,

	"quit-now": func(m *Sandbox) { m.send(tea.Quit) },
}

// act does an action. It reports false if that has to wait for the world.
func (m *Sandbox) act(action string) bool {
	if do, ok := actions[action]; ok && !m.isGuides(action) {
		// Whether to ask before quitting depends on edits that may still be in line.
		if _, slow := m.session.Busy(m.now); action == "quit" && m.session.Editing() && !slow {
			return false
		}
		m.message = message{}
		do(m)
		m.keepFocusShown()
		return true
	}
	// A panel acts on what the keys before this one have led to.
	if !m.session.CaughtUp() {
		return false
	}
	m.message = message{}
	scope, _, scoped := strings.Cut(action, ".")
	name := panel.Name(scope)
	switch {
	case !scoped:
		name = panel.GuideName
	case scope == "list":
		name = m.plan.Focus
	case slices.Contains(m.shown(), name):
		m.focus(name)
	}
	if p, ok := m.panels[name]; ok {
		m.carryOut(p.Act(action, m.view()))
	}
	return true
}

func step(unit debug.Unit, n int) func(*Sandbox) {
	return func(m *Sandbox) { m.session.Step(unit, n, m.now) }
}

func skip(share float64) func(*Sandbox) {
	return func(m *Sandbox) {
		m.session.Pause(m.now)
		m.session.Skip(share)
	}
}

func toStop(line string) func(*Sandbox) {
	return func(m *Sandbox) {
		if m.session.CaughtUp() && len(m.session.Status().Stops) == 0 {
			key := m.options.Keys.Key
			m.say(panel.Plain, fmt.Sprintf("No stop is set. Press %s to reach a system, an event or a value, then %s.", key("next-panel"), key("systems.break")))
			return
		}
		m.session.Pause(m.now)
		m.session.Exec(line, m.now)
	}
}

func (m *Sandbox) togglePlay() {
	if m.session.Status().Playing {
		m.session.Pause(m.now)
		m.informGuide()
	} else {
		m.session.Play(m.now)
	}
}

func (m *Sandbox) openHelp() {
	keys := slices.DeleteFunc(slices.Clone(m.options.Keys), func(b keymap.Binding) bool { return b.Group == "Lessons" && m.guide == nil })
	m.help = panel.NewHelp(keys, m.plan.Focus)
}

// askLine asks for the argument of a console command.
func (m *Sandbox) askLine(command, label, answer string) {
	m.prompt = newPrompt(panel.Question{Label: label, Text: answer, Answer: func(argument string) panel.Request {
		return panel.Request{Line: command + " " + argument}
	}})
}

// fileName suggests a name that no earlier file is likely to have.
func (m *Sandbox) fileName(extension string) string {
	name := filepath.Base(m.session.Run().Sim.Name)
	return strings.TrimSuffix(name, filepath.Ext(name)) + m.now.Format("-0102-150405") + extension
}

func (m *Sandbox) cycleFocus(by int) {
	names := m.shown()
	m.focus(names[(max(0, slices.Index(names, m.plan.Focus))+by+len(names))%len(names)])
}

func (m *Sandbox) keepFocusShown() {
	if names := m.shown(); !slices.Contains(names, m.plan.Focus) {
		m.plan.Focus, m.plan.Maximised = names[0], false
	}
}

// closeSomething undoes the latest kind of opening, and with nothing open goes to the menu.
func (m *Sandbox) closeSomething() {
	switch _, slow := m.session.Busy(m.now); {
	case slow:
		m.session.Cancel(m.now)
	case m.session.DropInput(m.now):
	case m.plan.Maximised:
		m.plan.Maximised = false
	case m.plan.Drawer != "":
		m.plan.Drawer = ""
	case m.plan.Focus == panel.InspectorName && m.inspector.Leave():
	case m.plan.Focus == panel.EventsName && m.events.Leave():
	case m.plan.Focus != m.shown()[0]:
		m.focus(m.shown()[0])
	case m.inspector.Selected() != 0:
		m.carryOut(panel.Request{Reveal: &inspect.Path{}})
	default:
		m.toMenu()
	}
}

func (m *Sandbox) toMenu() {
	m.session.Pause(m.now)
	m.send(func() tea.Msg { return MenuMsg{} })
}

func (m *Sandbox) quit() {
	if m.quitting = m.session.Status().Unrecorded; !m.quitting {
		m.send(tea.Quit)
	}
}
