// Package shell is the Bubble Tea model at the top. It switches between the menu
// and the sandbox, keeps the ticks, and decides when to draw.
package shell

import (
	"context"
	"errors"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/ecs-sandbox/ecs-sandbox/keymap"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/canvas"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/menu"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/sandbox"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/session"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/settings"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/terminal"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/theme"
)

// A Display is where the pictures go, such as a [terminal.Terminal].
type Display interface {
	Show(canvas.Canvas)
	Redraw()
}

// A page fills the screen.
type page interface {
	Update(msg tea.Msg, now time.Time) tea.Cmd
	// Work returns the next job to run off this goroutine, or nil.
	Work(now time.Time) tea.Cmd
	// Animated reports whether it needs ticks.
	Animated() bool
	// Ready reports whether it is worth drawing now.
	Ready(now time.Time) bool
	Draw(c canvas.Canvas, now time.Time)
}

// Options say what the shell offers.
type Options struct {
	// Items is asked whenever the menu opens, since earlier runs come and go.
	Items    func() []menu.Item
	Settings settings.Settings
	// Session, if there is one, is shown first, in the way that Start says.
	Session *session.Session
	Start   sandbox.Options
	ASCII   bool
	// OnPlace, if set, is told where the user is, whenever that changes.
	OnPlace func(Place)
}

// A Place is a step of the course, or else a run that is being kept. Anything else is the zero Place.
type Place struct {
	Step string
	Kept bool
}

// A Shell is a [tea.Model].
type Shell struct {
	ctx     context.Context
	options Options
	display Display
	theme   *theme.Theme
	screen  canvas.Canvas

	menu    *menu.Menu
	sandbox *sandbox.Sandbox
	page    page
	// place is what OnPlace has last been told.
	place *Place
	// opening is set from a choice in the menu until its sandbox is there, and typedAhead holds the keys typed meanwhile.
	opening     bool
	typedAhead  []tea.Msg
	keyReleases bool
	errs        []error

	// dirty is set while the screen is out of date, and drawn once it has been drawn in this tick.
	dirty, drawn bool
	// ticking is set while a tick is on its way, so that there is never a second chain of them.
	ticking  bool
	deadline time.Time
	// lastInput is when the user has last pressed a key or used the mouse.
	lastInput time.Time
}

type openedMsg struct {
	session *session.Session
	guide   func() sandbox.Guide
	// loadError is why the session has only a stand-in for its script, and err why there is no session.
	loadError, err error
}

// New returns a shell that shows the menu, or the session of its options.
func New(ctx context.Context, display Display, options Options) *Shell {
	s := &Shell{ctx: ctx, options: options, display: display, lastInput: time.Now(), theme: theme.New(options.Settings.Theme, 0)}
	s.menu = menu.New(ctx, nil, options.Settings.Keys, s.theme)
	s.page = s.menu
	if options.Session == nil {
		s.showMenu()
	}
	return s
}

// Init implements [tea.Model].
func (s *Shell) Init() tea.Cmd {
	if s.options.Session == nil {
		return nil
	}
	return s.show(s.options.Session, s.options.Start, time.Now())
}

// View implements [tea.Model]. Pictures go to the display instead.
func (s *Shell) View() string { return "" }

// Close ends the sim that is running, and returns what went wrong with any recording or save.
func (s *Shell) Close() error {
	s.menu.StopPreview()
	s.closeSandbox()
	return errors.Join(s.errs...)
}

func (s *Shell) closeSandbox() {
	if s.sandbox != nil {
		s.errs = append(s.errs, s.sandbox.Close())
		s.sandbox, s.menu.Running, s.menu.AtRisk = nil, "", false
	}
}

// Update implements [tea.Model].
func (s *Shell) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	now := time.Now()
	if _, tick := msg.(session.Ticks); tick {
		s.ticking, s.drawn = false, false
		s.dirty = s.dirty || s.page.Animated()
	} else {
		s.dirty = true
	}
	cmd := s.route(msg, now)
	s.tellPlace()
	// A job takes the world away, so drawing comes first.
	if s.dirty && !s.drawn && s.page.Ready(now) {
		s.draw(now)
	}
	return s, tea.Batch(cmd, s.page.Work(now), s.nextTick(now))
}

func (s *Shell) route(msg tea.Msg, now time.Time) tea.Cmd {
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		s.screen = canvas.New(msg.Width, msg.Height)
	case terminal.BackgroundMsg:
		s.theme = theme.New(s.options.Settings.Theme, canvas.Color(msg))
		s.menu.SetTheme(s.theme)
		if s.sandbox != nil {
			s.sandbox.SetTheme(s.theme)
		}
	case terminal.KeyReleasesMsg:
		s.keyReleases = true
	case sandbox.RedrawMsg:
		s.display.Redraw()
	case sandbox.MenuMsg:
		s.showMenu()
	case menu.BackMsg:
		s.leaveMenu()
	case openedMsg:
		return s.opened(msg, now)
	case keymap.Stroke, keymap.Gesture, terminal.PasteMsg:
		return s.input(msg, now)
	}
	// Jobs come back to either page, whichever is on show.
	cmd := s.menu.Update(msg, now)
	if s.sandbox != nil {
		cmd = tea.Batch(cmd, s.sandbox.Update(msg, now))
	}
	return cmd
}

func (s *Shell) tellPlace() {
	if s.options.OnPlace == nil {
		return
	}
	var place Place
	if s.page == s.sandbox {
		place = Place{Step: s.sandbox.StepName(), Kept: s.sandbox.Session().Run().Kept()}
	}
	if s.place == nil || *s.place != place {
		s.place = &place
		s.options.OnPlace(place)
	}
}

func (s *Shell) showMenu() {
	s.page = s.menu
	s.menu.SetItems(s.options.Items())
	if s.sandbox != nil {
		running := s.sandbox.Session()
		s.menu.Running, s.menu.AtRisk = running.Run().Sim.Name, running.Status().Unrecorded
	}
}

func (s *Shell) leaveMenu() {
	if s.sandbox != nil {
		s.menu.StopPreview()
		s.page = s.sandbox
	}
}

func (s *Shell) input(msg tea.Msg, now time.Time) tea.Cmd {
	s.lastInput = now
	stroke, _ := msg.(keymap.Stroke)
	if s.opening && s.options.Settings.Keys.Action(stroke, keymap.Capture) != "quit-now" {
		s.typedAhead = append(s.typedAhead, msg)
		return nil
	}
	// Only the sandbox can ask whether its edits may be lost.
	if s.page == s.menu && s.menu.AtRisk && s.options.Settings.Keys.Action(stroke, "menu") == "quit" {
		s.leaveMenu()
	}
	cmd := s.page.Update(msg, now)
	if item, chosen := s.menu.TakeChoice(); chosen {
		return s.open(item)
	}
	return cmd
}

// open loads a sim off this goroutine.
func (s *Shell) open(item menu.Item) tea.Cmd {
	s.opening = true
	s.closeSandbox()
	return func() tea.Msg {
		run, loadError := item.Load()
		if run == nil {
			return openedMsg{err: loadError}
		}
		opened, err := session.Open(s.ctx, run, session.Options{HoldTime: s.options.Settings.HoldTime})
		return openedMsg{opened, item.Guide, loadError, err}
	}
}

func (s *Shell) opened(msg openedMsg, now time.Time) tea.Cmd {
	var commands []tea.Cmd
	if msg.err != nil {
		s.menu.Problem = msg.err.Error()
	} else {
		first, isBroken := s.options.Start, msg.loadError != nil
		start := sandbox.Options{Paused: first.Paused || isBroken, Edit: isBroken, LoadError: msg.loadError, GoFolder: first.GoFolder, Link: first.Link}
		if msg.guide != nil {
			start.Guide = msg.guide()
		}
		commands = append(commands, s.show(msg.session, start, now))
	}
	typedAhead := s.typedAhead
	s.opening, s.typedAhead = false, nil
	for _, msg := range typedAhead {
		commands = append(commands, s.input(msg, now))
	}
	return tea.Batch(commands...)
}

func (s *Shell) show(opened *session.Session, start sandbox.Options, now time.Time) tea.Cmd {
	start.Keys, start.Paused = s.options.Settings.Keys, start.Paused || opened.Run().Resumed() || opened.Run().Bookmark() != nil
	start.ExternalEditor = s.options.Settings.Editor == settings.ExternalEditor
	s.sandbox = sandbox.New(opened, start, s.theme, now)
	s.leaveMenu()
	if s.keyReleases {
		s.sandbox.Update(terminal.KeyReleasesMsg{}, now)
	}
	return s.sandbox.Init()
}

func (s *Shell) draw(now time.Time) {
	s.screen.HideCursor()
	s.page.Draw(s.screen, now)
	s.theme.Paint(s.screen)
	if s.options.ASCII {
		s.screen.ToASCII()
	}
	s.display.Show(s.screen)
	s.dirty, s.drawn = false, true
}
