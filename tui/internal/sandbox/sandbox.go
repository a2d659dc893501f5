// Package sandbox is the screen of one running sim.
//
// Input waits in a [queue] until it can be handled, and then goes to the top of a
// stack of [layer]s. The bottom layer is the panels, which a [workspace] arranges. Help, the
// editor, a prompt or a dialog is pushed on top, and has the keys until it is closed. Whatever
// changes the run is passed to the session, and [messages] tells the user how it went.
package sandbox

import (
	"cmp"
	"errors"
	"image"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/keymap"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/canvas"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/gofolder"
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
	// Reveal is opened in the Inspector.
	Reveal inspect.Path
	// Notice, if there is one, is shown at first.
	Notice string
	// Untimed leaves wall-clock times off the screen.
	Untimed bool
	// Edit opens the editor at once. LoadError, if there is one, is why the script has not loaded.
	Edit      bool
	LoadError error
	// ExternalEditor prefers the editor that VISUAL or EDITOR names.
	ExternalEditor bool
	// Link turns a shared run into a link. It is nil except in a browser.
	Link func(shared []byte) (string, error)
	// Guide, if there is one, stages the runs and chooses the panels.
	Guide Guide
	// GoFolder is set in a Go program that was opened by its folder. Handover, if there is one,
	// comes from its earlier build, and LoadError is then why a newer one did not start.
	GoFolder *gofolder.Child
	Handover *Handover
}

// A Sandbox does not touch the terminal. It draws on the canvas that it is given, and
// asks for anything else with a message.
type (
	// MenuMsg asks for the menu.
	MenuMsg struct{}
	// RedrawMsg asks for the whole screen to be painted again.
	RedrawMsg struct{}
)

// A Sandbox is the model of the screen.
type Sandbox struct {
	session *session.Session
	keys    keymap.Bindings
	guide   Guide
	// guideCovers is what the guide's Covers has last said.
	guideCovers bool

	workspace *workspace
	bars      panel.Bars
	messages  messages
	layers    stack
	queue     queue
	code      code
	rest      rest
	rebuilder rebuilder
	// saves receives when the sim's files are saved. It is nil for a sim without files.
	saves <-chan struct{}

	// history holds the console lines that have been typed, oldest first.
	history []string
	// keyReleases is set once the terminal has reported the release of a key.
	keyReleases bool
	// now is the time of the message in hand, and commands are what Update will return for it.
	now      time.Time
	commands []tea.Cmd
}

// New returns the sandbox of a session.
func New(s *session.Session, options Options, th *theme.Theme, now time.Time) *Sandbox {
	m := &Sandbox{session: s, keys: options.Keys, guide: options.Guide, now: now}
	m.workspace = newWorkspace(s, options)
	m.bars = panel.Bars{Keys: options.Keys}
	m.messages = messages{workspace: m.workspace, loadError: options.LoadError}
	m.layers = stack{&panelsLayer{Sandbox: m}}
	m.queue = queue{session: s, layers: &m.layers}
	m.SetTheme(th)
	m.workspace.revealAtStart(options.Reveal)
	m.followGuide()
	if m.messages.opening = options.Notice; len(options.Lines) == 0 {
		m.messages.sayOpening()
	}
	for _, line := range options.Lines {
		s.Exec(line, now)
	}
	if !options.Paused && len(options.Lines) == 0 && m.guide == nil {
		s.Play(now)
	}
	m.takeOver(options.Handover, options.LoadError)
	return m
}

// SetTheme changes the colours.
func (m *Sandbox) SetTheme(th *theme.Theme) { m.workspace.theme, m.bars.Theme = th, th }

// Session returns the session on show.
func (m *Sandbox) Session() *session.Session { return m.session }

// StepName returns that of the lesson or exercise on show, or "".
func (m *Sandbox) StepName() string {
	if m.guide == nil {
		return ""
	}
	return m.guide.StepName()
}

// Init begins to watch the sim's files, and brings back any typing that a crash has kept from them.
func (m *Sandbox) Init() tea.Cmd {
	if notice := m.session.Run().Notice(); notice != "" {
		m.messages.say(panel.Notice, notice)
	}
	m.saves = m.session.Run().Watch(m.session.Context())
	m.watchGoFolder(m.workspace.options.GoFolder)
	m.recoverTyping()
	if m.workspace.options.Edit {
		editScript(m)
	}
	// The news of the first job would replace what has just been said.
	m.messages.opening = cmp.Or(m.messages.opening, m.messages.latest.text)
	return tea.Batch(append(m.commands, m.awaitSave)...)
}

// Close saves what is being edited, and ends the session.
func (m *Sandbox) Close() (err error) {
	if m.code.editor != nil {
		err = m.code.editor.Close()
	}
	defer m.rebuilder.wait()
	return errors.Join(err, m.session.Close())
}

// savedMsg names its sandbox, because a message may outlive the one that waited for it.
type savedMsg struct{ sandbox *Sandbox }

func (m *Sandbox) awaitSave() tea.Msg {
	if m.saves != nil {
		if _, open := <-m.saves; open {
			return savedMsg{m}
		}
	}
	return nil
}

// Update takes a message, and returns a command or nil. Call [Sandbox.Work] after it.
func (m *Sandbox) Update(msg tea.Msg, now time.Time) tea.Cmd {
	if m.rebuilder.hasLeft {
		return nil
	}
	m.now, m.commands = now, nil
	switch msg := msg.(type) {
	case keymap.Stroke, keymap.Gesture, terminal.PasteMsg:
		m.queue.add(msg)
	case session.Done:
		m.finish(msg)
	case jobDoneMsg:
		if msg.sandbox == m {
			m.carryOut(msg.finish())
		}
	case session.Ticks:
		m.session.Tick(msg)
		m.restIfDue()
	case savedMsg:
		if msg.sandbox == m {
			m.messages.loadError = nil // It was about the save before, and a replay can take long.
			m.session.Reload(m.workspace.chosen)
			m.send(m.awaitSave)
			m.followScript()
		}
	case buildMsg:
		if msg.sandbox == m {
			m.followBuild(msg.event)
		}
	case terminal.KeyReleasesMsg:
		m.keyReleases = true
	case tea.BlurMsg, tea.ResumeMsg:
		m.session.ReleaseKeys()
	}
	m.queue.drain(m.handle, now)
	return tea.Batch(m.commands...)
}

// handle gives input to the top layer. It reports false if the input has to wait for the world.
func (m *Sandbox) handle(msg tea.Msg) bool {
	defer m.focusCoveringGuide()
	switch msg := msg.(type) {
	case keymap.Stroke:
		return m.layers.press(msg, m.session, m.now)
	case keymap.Gesture:
		return m.layers.point(msg)
	case terminal.PasteMsg:
		paste(m, string(msg))
	}
	return true
}

// finish takes the timeline back from a job, and shows how the job went.
func (m *Sandbox) finish(done session.Done) session.Outcome {
	outcome, ours := m.session.Finish(done, m.now)
	if !ours {
		return session.Outcome{}
	}
	if outcome.Reloaded && outcome.Err == nil {
		outcome.News += m.workspace.followReload(outcome.Counterparts)
	}
	if outcome.Select != 0 {
		m.workspace.reveal(inspect.Path{Entity: outcome.Select})
	}
	m.messages.report(outcome)
	if m.session.CaughtUp() {
		m.messages.sayOpening()
	}
	if outcome.Shared != nil {
		m.copyLink(outcome.Shared)
	}
	m.workspace.keepFocusShown()
	m.informGuide()
	return outcome
}

func (m *Sandbox) send(cmd tea.Cmd) { m.commands = append(m.commands, cmd) }

// Work returns the session's next job and the guide's new ones as a command, or nil.
func (m *Sandbox) Work(now time.Time) tea.Cmd {
	if cmd := m.handOver(now); cmd != nil || m.rebuilder.hasLeft {
		return cmd
	}
	commands := m.guideWork()
	if job := m.session.Work(now); job != nil {
		commands = append(commands, func() tea.Msg { return job() })
	}
	return tea.Batch(commands...)
}

// Animated reports whether the screen changes without the user doing anything.
func (m *Sandbox) Animated() bool { return m.session.Status().Playing || !m.session.CaughtUp() }

// Ready reports whether Draw has something new to show: the world, or the slow job that has it.
func (m *Sandbox) Ready(now time.Time) bool {
	_, slow := m.session.Busy(now)
	// The first picture waits for Startup and for the opening lines.
	return slow || m.code.isEditing || m.session.CaughtUp() || m.session.Idle() && m.workspace.places != nil
}

// regions are the parts of the screen, from top to bottom.
type regions struct{ header, body, status, hints canvas.Canvas }

// divide leaves out the bars one by one in a very low window.
func divide(c canvas.Canvas) regions {
	width, height := c.Size()
	footer := max(0, min(2, height-4))
	return regions{
		header: c.Sub(0, 0, width, 1),
		body:   c.Sub(0, 1, width, height-1-footer),
		status: c.Sub(0, height-2, width, footer-1),
		hints:  c.Sub(0, height-1, width, min(1, footer)),
	}
}

// Draw fills the screen. While a job has the world, the panels stay as they were.
func (m *Sandbox) Draw(c canvas.Canvas, now time.Time) {
	m.now = now
	screen, status := divide(c), m.session.Status()
	m.workspace.wantCode(m.code.isEditing, m.code.editor != nil && m.script().IsShown)
	m.workspace.draw(c, screen.body.Bounds())
	m.drawCode(c)
	m.bars.DrawHeader(screen.header, m.session.Run().Sim.Name, status)
	m.bars.DrawHints(screen.hints, m.layers.top().hints())
	for _, layer := range m.layers {
		layer.draw(c, screen)
	}
}

func sub(c canvas.Canvas, area image.Rectangle) canvas.Canvas {
	return c.Sub(area.Min.X, area.Min.Y, area.Dx(), area.Dy())
}
