// Package tui serves the sandbox, and can change in any release.
// It is the terminal interface. Programs start it through package cli.
package tui

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"sync"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/debugger"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/keymap"
	"github.com/ecs-sandbox/ecs-sandbox/sims"
	"github.com/ecs-sandbox/ecs-sandbox/sims/launch"
	"github.com/ecs-sandbox/ecs-sandbox/sims/study"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/canvas"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/gofolder"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/guide"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/menu"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/sandbox"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/session"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/settings"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/shell"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/terminal"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/theme"
)

// Options say what [Run] shows.
type Options struct {
	// Launcher has the sims of the menu, and the store of kept runs.
	Launcher launch.Launcher
	Settings settings.Settings
	// Spec is opened at once if it names a sim or a recording. If not, it shapes
	// the sims that are opened from the menu.
	Spec launch.Spec
	// Learner has the course of the menu, and nil stands for the built-in one. Step, if it is set, is opened at once, in place of a Spec.
	Learner *study.Learner
	Step    study.Step
	// CourseFirst puts the way into the course at the top of the menu, above the sims.
	CourseFirst bool
	// Page, counted from 1, is the page of that lesson to present. Zero goes on where the learner left off.
	Page int
	// Paused stops after Startup.
	Paused bool
	// Edit opens the script in the editor, even if it does not load.
	Edit bool
	// Lines are run by the console first.
	Lines []string
	// Reveal is opened in the Inspector.
	Reveal inspect.Path
	// Notice, if there is one, is shown as the first sim opens.
	Notice string
	// ASCII draws without Unicode.
	ASCII bool
	// Resume is opened at once, in place of a Spec. It counts the kept runs from 1, the latest first.
	Resume int
	// GoFolder is set in a Go program that was opened by its folder. A run that its
	// earlier build has handed over takes the place of all else that could be opened.
	GoFolder *gofolder.Child
	// Tab is set in a browser.
	Tab *Tab
}

// A Tab replaces what a browser lacks: a command line, and a way to send a file.
type Tab struct {
	// Projects is the folder whose scripts and projects the menu lists, and in which it starts new ones.
	Projects string
	// IsApart is set where nothing is kept. The menu then offers only sims, so that nobody begins work there.
	IsApart bool
	// Link turns a shared run into a link.
	Link func(shared []byte) (string, error)
	// OnPlace is told where the user is, so that a reload can lead back there.
	OnPlace func(shell.Place)
}

// Run takes over the terminal until the user quits. A sim
// that does not load is reported before the screen changes.
func Run(ctx context.Context, options Options) error {
	launcher, chosen := options.Launcher, options.Settings
	// Reading a course takes a moment, which a sim that is opened at once need not wait for.
	course := sync.OnceValue(func() *guide.Course { return guide.NewCourse(learnerOf(options), launcher, chosen.Keys) })
	start := shell.Options{
		Items: func() []menu.Item {
			playable := simItems(launcher, options.Spec)
			if options.Tab != nil && options.Tab.IsApart {
				return slices.Concat(playable, earlierRunItems(launcher))
			} else if options.Tab != nil {
				playable = append(projectItems(launcher, options.Tab.Projects, course().ProjectsFolder()), playable...)
			}
			if options.CourseFirst {
				return slices.Concat(course().ItemsAround(playable), earlierRunItems(launcher))
			}
			return slices.Concat(playable, course().Items(), earlierRunItems(launcher))
		},
		Settings: chosen,
		Start:    sandbox.Options{Paused: options.Paused, Lines: options.Lines, Notice: options.Notice, Edit: options.Edit, Reveal: options.Reveal},
	}
	if options.Tab != nil {
		start.Start.Link, start.OnPlace = options.Tab.Link, options.Tab.OnPlace
	}
	run, err := takeOver(options, &start.Start)
	switch {
	case run != nil || err != nil:
	case options.Step != study.Step{} && terminal.Available():
		run, start.Start.Guide = launcher.Blank(options.Step.Name()), course().Open(options.Step, options.Page)
	case options.Resume > 0:
		run, err = resume(launcher, options.Resume)
	case options.Spec.Sim != "" || options.Spec.Recording != "":
		run, err = load(options, &start.Start)
	}
	if err != nil {
		return err
	}
	if !terminal.Available() {
		return terminal.ErrNoTerminal
	}
	if run != nil {
		if start.Session, err = session.Open(ctx, run, session.Options{HoldTime: chosen.HoldTime}); err != nil {
			return err
		}
	}
	var model *shell.Shell
	err = terminal.Run(ctx, func(t *terminal.Terminal) tea.Model {
		start.ASCII = options.ASCII || !t.Unicode()
		if t.Colorless() {
			start.Settings.Theme = theme.Mono
		}
		model = shell.New(ctx, t, start)
		return model
	})
	if model == nil {
		return err
	}
	return errors.Join(err, model.Close())
}

// NewLearner returns the user as a learner of a course. An empty dir stands for the usual folder of their exercises.
func NewLearner(course *study.Course, dir string) *study.Learner {
	return study.NewLearner(study.NewWorkspace(course, dir), settings.ProgressPath())
}

func learnerOf(options Options) *study.Learner {
	if options.Learner != nil {
		return options.Learner
	}
	return NewLearner(study.BuiltIn(), "")
}

// takeOver returns the run that an earlier build has handed over, or nil. The flags that
// say how to open the first run are then left out of start.
func takeOver(options Options, start *sandbox.Options) (*launch.Run, error) {
	if start.GoFolder = options.GoFolder; start.GoFolder == nil {
		return nil, nil
	}
	state, failure := start.GoFolder.Arrival()
	if state == nil {
		return nil, nil
	}
	*start = sandbox.Options{GoFolder: start.GoFolder, LoadError: failure}
	if err := json.Unmarshal(state, &start.Handover); err != nil {
		return nil, err
	}
	return options.Launcher.TakeOver(start.Handover.Session.Run)
}

// load returns the run of the options' spec. For a script that is to be edited and does not load, it
// returns a stand-in, and puts the error in start.
func load(options Options, start *sandbox.Options) (*launch.Run, error) {
	if !options.Edit {
		return options.Launcher.Load(options.Spec)
	}
	run, err := loadOrStandIn(options.Launcher, options.Spec)
	if run == nil || err == nil {
		return run, err
	}
	start.LoadError, start.Paused, start.Lines = err, true, nil
	return run, nil
}

// loadOrStandIn returns a stand-in beside the error of a script that the editor could fix.
func loadOrStandIn(launcher launch.Launcher, spec launch.Spec) (*launch.Run, error) {
	run, err := launcher.Load(spec)
	if err == nil {
		_, err = run.Build() // A script can compile, and then throw as it loads.
	}
	if err != nil {
		return launcher.StandIn(spec, err), err
	}
	return run, nil
}

// Screen returns the sandbox as it would look at a timeline's position, as plain
// text. It leaves out how long systems took, so the same run gives the same text.
func Screen(ctx context.Context, timeline *debugger.Timeline, sim sims.Sim, width, height int, ascii bool) string {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	options := sandbox.Options{Keys: keymap.DefaultBindings(), Paused: true, Untimed: true}
	model := sandbox.New(session.Over(ctx, timeline, &launch.Run{Sim: sim}), options, theme.New(theme.Dark, 0), time.Time{})
	screen := canvas.New(width, height)
	sandbox.Unattended{Sandbox: model}.DrawInFull(screen)
	if ascii {
		screen.ToASCII()
	}
	return screen.String()
}
