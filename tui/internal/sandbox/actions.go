package sandbox

import (
	"fmt"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/command"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/history"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/panel"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/session"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/terminal"
)

// actions holds what each action of keymap's table does, apart from those of panels.
// None of them looks at the world, so they work while a system is running.
var actions = map[string]func(*Sandbox){
	"play":        togglePlay,
	"step-frame":  step(history.ByFrame, 1),
	"back-frame":  step(history.ByFrame, -1),
	"step-fixed":  step(history.ByFixedStep, 1),
	"back-fixed":  step(history.ByFixedStep, -1),
	"step-system": step(history.BySystem, 1),
	"back-system": step(history.BySystem, -1),
	"step-row":    step(history.ByRow, 1),
	"back-row":    step(history.ByRow, -1),
	"step-line":   step(history.ByLine, 1),
	"back-line":   step(history.ByLine, -1),
	"faster":      func(m *Sandbox) { m.session.Faster(1) },
	"slower":      func(m *Sandbox) { m.session.Faster(-1) },
	"restart": func(m *Sandbox) {
		m.session.Restart()
		m.messages.flash(panel.Notice, "Restarted.")
	},
	"reload":     askReload,
	"frame-rate": func(m *Sandbox) { m.session.CycleRate() },
	"lag-spike": func(m *Sandbox) {
		m.session.Lag()
		m.messages.say(panel.Plain, fmt.Sprintf("A lag spike: one frame of %v.", session.LagSpike))
	},
	"max-fixed-steps": func(m *Sandbox) { m.session.CycleMaxSteps() },

	"continue":        toStop(command.Continue{}),
	"reverse":         toStop(command.Reverse{}),
	"break-when":      askCondition,
	"delete-stops":    func(m *Sandbox) { m.session.Do(command.DeleteStop{All: true}, m.now) },
	"scrub-forwards":  skip(0.025),
	"scrub-backwards": skip(-0.025),
	"first-frame":     skip(-1),
	"last-frame":      skip(1),
	"goto":            askFrame,
	"undo": func(m *Sandbox) {
		m.session.Pause(m.now)
		m.session.Undo()
	},
	"ghosts": func(m *Sandbox) { m.session.ToggleGhosts() },
	"check": func(m *Sandbox) {
		m.session.Pause(m.now) // While the sim plays, a short result would leave the screen after a few seconds.
		m.session.Do(command.Check{}, m.now)
	},
	"record":     askRecording,
	"screenshot": askScreenshot,
	"save":       askScene,
	"link":       askLink,
	"hand-in":    askHandIn,

	"next-panel":     func(m *Sandbox) { m.workspace.cycleFocus(1) },
	"previous-panel": func(m *Sandbox) { m.workspace.cycleFocus(-1) },
	"maximise":       func(m *Sandbox) { m.workspace.plan.Maximised = !m.workspace.plan.Maximised },
	"tables":         toggleView(panel.TablesName),
	"memory":         toggleView(panel.MemoryName),
	"stages":         toggleView(panel.StagesName),
	"gizmos":         func(m *Sandbox) { m.workspace.world.HideGizmos = !m.workspace.world.HideGizmos },
	"edit":           editScript,
	"console":        openConsole,
	"help":           openHelp,
	"capture":        func(m *Sandbox) { m.layers.push(captureLayer{m}) },
	"close":          back,
	"menu":           toMenu,
	"redraw":         func(m *Sandbox) { m.send(func() tea.Msg { return RedrawMsg{} }) },
	"suspend":        func(m *Sandbox) { m.send(terminal.Suspend) },
	"quit":           quit,
	"quit-now":       quitNow,
}

func step(unit history.Unit, n int) func(*Sandbox) {
	return func(m *Sandbox) { m.session.Step(unit, n, m.now) }
}

func skip(share float64) func(*Sandbox) {
	return func(m *Sandbox) {
		m.session.Pause(m.now)
		m.session.Skip(share)
	}
}

func toStop(move command.Command) func(*Sandbox) {
	return func(m *Sandbox) {
		if m.session.CaughtUp() && len(m.session.Status().Stops) == 0 {
			key := m.keys.Key
			m.messages.say(panel.Plain, fmt.Sprintf("No stop is set. Press %s to reach a system, an event or a value, then %s.", key("next-panel"), key("systems.break")))
			return
		}
		m.session.Pause(m.now)
		m.session.Do(move, m.now)
	}
}

func togglePlay(m *Sandbox) {
	if m.session.Status().Playing {
		m.session.Pause(m.now)
		m.informGuide()
	} else {
		m.session.Play(m.now)
	}
}

// back cancels or closes the latest thing, and with nothing open goes to the menu.
func back(m *Sandbox) {
	_, slow := m.session.Busy(m.now)
	switch {
	case slow:
		m.session.Cancel(m.now)
	case m.guideCovers && m.closeGuideView():
	case m.session.DropInput(m.now):
	case m.workspace.back():
	case m.closeGuideView():
	default:
		toMenu(m)
	}
}

// toggleView returns the action that opens a drawer and gives it the focus, or closes it.
func toggleView(name panel.Name) func(*Sandbox) {
	return func(m *Sandbox) {
		m.workspace.toggleDrawer(name)
		if m.workspace.plan.Drawer != "" {
			m.workspace.focus(name)
		}
	}
}

func toMenu(m *Sandbox) {
	m.session.Pause(m.now)
	m.send(func() tea.Msg { return MenuMsg{} })
}

func quit(m *Sandbox) {
	if !m.session.Status().Unrecorded {
		quitNow(m)
		return
	}
	openDialog(m, "Quit anyway?", "Your edits are in no recording, so you would lose them.",
		choice{letter: "y", action: "quit", label: "quit", do: quitNow},
		choice{action: "record", label: "write a recording", do: askRecording},
		choice{letter: "n", label: "stay"},
	)
}

func quitNow(m *Sandbox) { m.send(tea.Quit) }
