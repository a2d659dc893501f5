package sandbox

import (
	"encoding/json"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/gofolder"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/panel"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/session"
)

// A Handover is what a sandbox leaves for that of a new build of its Go program.
type Handover struct {
	Session             session.Handover
	Focus, Drawer       panel.Name
	Maximised, Captured bool
	History             []string
}

// A rebuilder follows the builds of a Go program that was opened by its folder. It is zero for any other sim.
type rebuilder struct {
	child  *gofolder.Child
	asked  chan struct{}
	events <-chan gofolder.Event
	// latest has a Build while that waits to take over.
	latest gofolder.Event
	// hasLeft is set once the run is handed over, and must stay as it is.
	hasLeft bool
}

type buildMsg struct {
	sandbox *Sandbox
	event   gofolder.Event
}

// watchGoFolder leaves alone the scripts and the lessons, which a Go program can open too.
func (m *Sandbox) watchGoFolder(child *gofolder.Child) {
	if child == nil || m.guide != nil || m.session.Run().Digest != "" {
		return
	}
	child.Opened()
	asked := make(chan struct{}, 1)
	m.rebuilder = rebuilder{child: child, asked: asked, events: child.Watch(m.session.Context(), asked)}
	m.awaitBuild()
}

func (m *Sandbox) awaitBuild() {
	events := m.rebuilder.events
	m.send(func() tea.Msg {
		if event, open := <-events; open {
			return buildMsg{m, event}
		}
		return nil
	})
}

func (m *Sandbox) followBuild(event gofolder.Event) {
	m.rebuilder.latest = event
	m.awaitBuild()
	m.messages.clear()
	if event.Begun {
		return
	}
	m.messages.loadError = event.Err
	if event == (gofolder.Event{}) {
		m.messages.flash(panel.Plain, "Built, and the program is the same.")
	}
}

// wait returns when no build is running. The session must have ended.
func (r *rebuilder) wait() {
	for open := r.events != nil; open; {
		_, open = <-r.events
	}
}

// notice returns what the status row says about the builds, or "".
func (r *rebuilder) notice() string {
	switch {
	case r.latest.Begun:
		return "building…"
	case r.latest.Build != gofolder.Build{}:
		return "built, and about to reload"
	}
	return ""
}

func askRebuild(m *Sandbox) {
	openDialog(m, "Reload", "This builds the program again, and runs it from frame 0 with your input and edits, as each save does.",
		choice{letter: "r", label: "replay", do: func(m *Sandbox) {
			select {
			case m.rebuilder.asked <- struct{}{}:
			default: // It has been asked already.
			}
		}})
}

// handOver quits for a new build as soon as that loses nothing: neither an edit, nor what is being typed or read.
func (m *Sandbox) handOver(now time.Time) tea.Cmd {
	r := &m.rebuilder
	_, captured := m.layers.top().(captureLayer)
	if r.latest.Build == (gofolder.Build{}) || len(m.layers) > 1 && !captured || len(m.queue.waiting) > 0 || !m.session.CanHandOver(now) {
		return nil
	}
	build := r.latest.Build
	r.latest = gofolder.Event{}
	if !m.session.Run().Kept() {
		m.messages.say(panel.Notice, "Built, but this run is not being kept, so a reload would lose it. To run the new code, quit and open it again.")
		return redraw
	}
	plan := m.workspace.plan
	state, err := json.Marshal(Handover{m.session.Handover(), plan.Focus, plan.Drawer, plan.Maximised, captured, m.history})
	if err == nil {
		err = r.child.HandOver(build, state)
	}
	if err != nil {
		m.messages.loadError = err
		return redraw
	}
	r.hasLeft = true
	return tea.Quit
}

func redraw() tea.Msg { return RedrawMsg{} }

// takeOver goes on as the sandbox of the earlier build did.
func (m *Sandbox) takeOver(h *Handover, failure error) {
	if h == nil {
		return
	}
	m.session.TakeOver(h.Session, failure, m.now)
	m.history = h.History
	if h.Drawer != panel.ConsoleName && m.workspace.panels[h.Drawer] != nil { // The Console would be empty.
		m.workspace.openDrawer(h.Drawer)
	}
	m.workspace.focus(h.Focus)
	m.workspace.plan.Maximised = h.Maximised
	if h.Captured {
		m.layers.push(captureLayer{m})
	}
}
