// Package sandbox is the screen of one running sim. It routes keys and clicks to the
// panels, to the session or to the sim, and puts the panels together.
package sandbox

import (
	"image"
	"slices"
	"strings"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/ecs-sandbox/ecs-sandbox/keymap"
	"github.com/ecs-sandbox/ecs-sandbox/sims"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/canvas"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/layout"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/panel"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/session"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/terminal"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/theme"
)

// Options say how a sandbox starts.
type Options struct {
	Keys   keymap.Bindings
	Paused bool
	// Lines are run by the console first, and leave it paused.
	Lines []string
	// Untimed leaves wall-clock times off the screen.
	Untimed bool
	// Guide, if there is one, stages the runs and chooses the panels.
	Guide Guide
}

// MenuMsg asks for the menu.
type MenuMsg struct{}

// A Sandbox is the model of the screen.
type Sandbox struct {
	session *session.Session
	options Options
	theme   *theme.Theme
	// now is the time of the message in hand, and commands what it has given rise to.
	now      time.Time
	commands []tea.Cmd

	panels    map[panel.Name]panel.Panel
	world     *panel.World
	systems   *panel.Systems
	inspector *panel.Inspector
	events    *panel.Events
	plots     *panel.Plots
	console   *panel.Console
	bars      panel.Bars
	guide     Guide

	plan   layout.Plan
	places []layout.Place
	// picture holds the panels as they were last drawn, for when the world is away.
	picture canvas.Canvas

	help    *panel.Help
	prompt  *prompt
	history []string
	// capturing is set while every key goes to the sim, and quitting while quit wants confirming.
	capturing, quitting bool
	keyReleases         bool
	mouse               mouse
	// waiting holds input, in order, from the first that needed the world while it was away.
	waiting []tea.Msg

	message message
	// broken is why the sim's files do not load, until they do.
	broken       string
	saves, ended <-chan struct{}
}

// corePanels is in the order of Tab.
var corePanels = []panel.Name{panel.WorldName, panel.SystemsName, panel.InspectorName, panel.EventsName, panel.FixedName}

// New returns the sandbox of a session.
func New(s *session.Session, options Options, th *theme.Theme, now time.Time) *Sandbox {
	m := &Sandbox{session: s, options: options, now: now, bars: panel.Bars{Keys: options.Keys}, guide: options.Guide}
	m.makePanels(s.Run().Sim)
	m.followGuide()
	m.SetTheme(th)
	for _, line := range options.Lines {
		s.Exec(line, now)
	}
	if !options.Paused && len(options.Lines) == 0 && m.guide == nil {
		s.Play(now)
	}
	return m
}

func (m *Sandbox) makePanels(sim sims.Sim) {
	m.world, m.systems, m.inspector = &panel.World{Controls: sim.Controls}, &panel.Systems{}, panel.NewInspector()
	m.events, m.plots, m.console = &panel.Events{}, panel.NewPlots(len(sim.Plots) > 0), &panel.Console{}
	m.plan, m.places = layout.Plan{Focus: panel.WorldName}, nil
	m.panels = map[panel.Name]panel.Panel{
		panel.WorldName: m.world, panel.SystemsName: m.systems, panel.InspectorName: m.inspector,
		panel.EventsName: m.events, panel.FixedName: &panel.Fixed{}, panel.PlotsName: m.plots,
		panel.TablesName: &panel.Tables{}, panel.SourceName: &panel.Source{Files: sim.Files}, panel.ConsoleName: m.console,
	}
}

// SetTheme changes the colours.
func (m *Sandbox) SetTheme(th *theme.Theme) { m.theme, m.bars.Theme = th, th }

// Session returns the session on show.
func (m *Sandbox) Session() *session.Session { return m.session }

// savedMsg says that a file of a sandbox's sim has been saved.
type savedMsg struct{ sandbox *Sandbox }

// Init begins to watch the sim's files.
func (m *Sandbox) Init() tea.Cmd {
	var err error
	if m.saves, m.ended, err = m.session.Saves(); err != nil {
		m.say(panel.Failure, "Saving will not reload the sim: "+err.Error())
	}
	return m.awaitSave()
}

func (m *Sandbox) awaitSave() tea.Cmd {
	if m.saves == nil {
		return nil
	}
	return func() tea.Msg {
		select {
		case _, open := <-m.saves:
			if open {
				return savedMsg{m}
			}
		case <-m.ended:
		}
		return nil
	}
}

// Update takes a message, and returns a command or nil. Call [Sandbox.Work] after it.
func (m *Sandbox) Update(msg tea.Msg, now time.Time) tea.Cmd {
	m.now, m.commands = now, nil
	switch msg := msg.(type) {
	case keymap.Stroke, keymap.Gesture, terminal.PasteMsg:
		m.waiting = append(m.waiting, msg)
	case session.Done:
		if outcome, ours := m.session.Finish(msg, now); ours {
			m.report(outcome)
			m.informGuide()
		}
	case session.Ticks:
		m.session.Tick(msg)
	case savedMsg:
		if msg.sandbox == m {
			m.session.Reload()
			m.commands = append(m.commands, m.awaitSave())
		}
	case terminal.KeyReleasesMsg:
		m.keyReleases = true
	case tea.BlurMsg, tea.ResumeMsg:
		m.session.ReleaseKeys()
	}
	m.takeInput()
	return tea.Batch(m.commands...)
}

// Work returns the session's next job as a command, or nil.
func (m *Sandbox) Work(now time.Time) tea.Cmd {
	job := m.session.Work(now)
	if job == nil {
		return nil
	}
	return func() tea.Msg { return job() }
}

// Animated reports whether the screen changes without the user doing anything.
func (m *Sandbox) Animated() bool { return m.session.Status().Playing || !m.session.CaughtUp() }

// Ready reports whether Draw has something new to show: the world, or why it is away.
func (m *Sandbox) Ready(now time.Time) bool {
	_, slow := m.session.Busy(now)
	// The first picture waits for Startup and for the opening lines.
	return slow || m.session.CaughtUp() || m.session.Idle() && m.places != nil
}

// view returns what the panels may look at. The session must be idle.
func (m *Sandbox) view() *panel.View {
	v := &panel.View{
		View: m.session.View(), Theme: m.theme, Keys: m.options.Keys, Untimed: m.options.Untimed,
		Selected: m.inspector.Selected(), Lit: m.plan.Focus == panel.SystemsName,
	}
	v.System = m.systems.Picked(v)
	return v
}

// shown returns the panels that want a place, in the order of Tab.
func (m *Sandbox) shown() []panel.Name {
	names := slices.Clone(corePanels)
	if m.guide != nil {
		names = append(slices.Clone(m.guide.Panels()), panel.GuideName)
	}
	if len(m.session.Plotted()) > 0 && !slices.Contains(names, panel.PlotsName) {
		names = append(names, panel.PlotsName)
	}
	if m.plan.Drawer != "" && !slices.Contains(names, m.plan.Drawer) {
		names = append(names, m.plan.Drawer)
	}
	return names
}

func (m *Sandbox) placeAt(at image.Point) (layout.Place, bool) {
	i := slices.IndexFunc(m.places, func(place layout.Place) bool { return at.In(place.Area) })
	if i < 0 {
		return layout.Place{}, false
	}
	return m.places[i], true
}

func (m *Sandbox) focus(name panel.Name) {
	if m.plan.Focus == panel.WorldName && name != panel.WorldName && m.session.Status().Playing {
		m.session.ReleaseKeys()
	}
	m.plan.Focus = name
	m.plan.Inspecting = name == panel.InspectorName || name != panel.SystemsName && m.inspector.Selected() != 0
}

// carryOut does what a panel asks for.
func (m *Sandbox) carryOut(r panel.Request) {
	if r.Line != "" {
		m.session.Exec(r.Line, m.now)
	}
	if r.Edit != nil {
		m.session.Edit(*r.Edit)
	}
	if r.Seek != nil {
		m.session.Pause(m.now)
		m.session.Seek(*r.Seek)
	}
	if r.Ask != nil {
		m.prompt = newPrompt(*r.Ask)
	}
	if r.Reveal != nil {
		m.inspector.Reveal(*r.Reveal)
		m.plan.Inspecting = r.Reveal.Entity != 0 || m.plan.Focus == panel.InspectorName
	}
	if expression := strings.TrimSpace(r.Plot); expression != "" {
		m.session.TogglePlot(expression)
		m.plan.Drawer = "" // it would cover the plot
	}
	if r.Open != "" {
		m.toggleDrawer(r.Open)
	}
	if r.Say != "" {
		m.say(panel.Plain, r.Say)
	}
	m.followGuide()
}

func (m *Sandbox) toggleDrawer(name panel.Name) {
	if m.plan.Drawer == name {
		name = ""
	}
	m.openDrawer(name)
}

func (m *Sandbox) openDrawer(name panel.Name) {
	m.plan.Drawer = name
	m.plan.Maximised = m.plan.Maximised && m.plan.Focus == name
}
