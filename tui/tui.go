// Package tui is the sandbox's terminal interface. Programs start it through package cli.
package tui

import (
	"context"
	"errors"
	"slices"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/debugger"
	"github.com/ecs-sandbox/ecs-sandbox/keymap"
	"github.com/ecs-sandbox/ecs-sandbox/sims"
	"github.com/ecs-sandbox/ecs-sandbox/sims/lessons"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/canvas"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/guide"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/kept"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/launch"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/menu"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/sandbox"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/session"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/settings"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/shell"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/terminal"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/theme"
)

// A Spec says what to run, as the command line's flags do.
//
//	struct {
//		Sim           string   // a sim's name, or the path of a script, a project or a scene
//		Set           []string // parameters, such as "count=5000"
//		Seed          *uint64
//		MaxFixedSteps int
//		Durations     []time.Duration
//		Keys          keymap.Script
//		Record        string // the path of a recording to write
//		Recording     string // the path of one to replay
//	}
type Spec = launch.Spec

// Options say what [Run] shows.
type Options struct {
	// Sims are those of the menu.
	Sims []sims.Sim
	// Spec is opened at once if it names a sim or a recording. If not, it shapes
	// the sims that are opened from the menu.
	Spec Spec
	// Lesson is opened at once, in place of a Spec.
	Lesson *lessons.Lesson
	// Page, counted from 1, is the page of it to present. Zero goes on where the learner left off.
	Page int
	// Exercise names one to open at once. Course is the folder that holds it, unless it is
	// built in, and PracticeDir the folder of the learner's files, unless that is the usual one.
	Exercise, Course, PracticeDir string
	// OnlyExercises goes on from each exercise to the next, past the lessons between them.
	OnlyExercises bool
	// Paused stops after Startup.
	Paused bool
	// Lines are run by the console first.
	Lines []string
	// ASCII draws without Unicode.
	ASCII bool
	// RunsFolder is where runs are kept for Resume. If it is empty, they are not.
	RunsFolder string
	// Resume is opened at once, in place of a Spec. It counts the kept runs from 1, the latest first.
	Resume int
}

// Run reads the user's settings, and takes over the terminal until they quit. A sim
// that does not load is reported before the screen changes.
func Run(ctx context.Context, options Options) error {
	chosen, err := settings.Load(settings.Path())
	if err != nil {
		return err
	}
	launcher := launch.Launcher{Sims: options.Sims, Settings: chosen}
	if options.RunsFolder != "" {
		launcher.Store = kept.NewStore(options.RunsFolder)
	}
	course, first, err := openCourse(launcher, options)
	if err != nil {
		return err
	}
	start := shell.Options{
		Items: func() []menu.Item {
			return slices.Concat(simItems(launcher, options.Spec), course.Items(), earlierRunItems(launcher))
		},
		Settings: chosen,
		Start:    sandbox.Options{Paused: options.Paused, Lines: options.Lines},
	}
	var run *launch.Run
	switch {
	case first != guide.Step{} && terminal.Available():
		run, start.Start.Guide = launcher.Blank(first.Name()), course.Open(first)
	case options.Resume > 0:
		run, err = resume(launcher, options.Resume)
	case options.Spec.Sim != "" || options.Spec.Recording != "":
		run, err = launcher.Load(options.Spec)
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

// Screen returns the sandbox as it would look at a timeline's position, as plain
// text. It leaves out how long systems took, so the same run gives the same text.
func Screen(ctx context.Context, timeline *debugger.Timeline, sim sims.Sim, width, height int, ascii bool) string {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	options := sandbox.Options{Keys: keymap.DefaultBindings(), Paused: true, Untimed: true}
	var now time.Time
	model := sandbox.New(session.Over(ctx, timeline, &launch.Run{Sim: sim}), options, theme.New(theme.Dark, 0), now)
	screen := canvas.New(width, height)
	// The first picture tells what has to be looked up for the second.
	model.Draw(screen, now)
	if job := model.Work(now); job != nil {
		model.Update(job(), now)
	}
	model.Draw(screen, now)
	if ascii {
		screen.ToASCII()
	}
	return screen.String()
}
