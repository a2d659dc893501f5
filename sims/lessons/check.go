package lessons

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/debugger"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/sims"
	"github.com/ecs-sandbox/ecs-sandbox/sims/lessons/format"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script"
)

// A CodeError is a fault of a lesson's script, and not of the lesson: the script does not
// load, or it reaches a goal by itself. Learners edit scripts, so a lesson opens despite one.
type CodeError struct{ error }

func (e *CodeError) Unwrap() error { return e.error }

// Check sets up every page, and returns the first mistake with its line. The
// actions are those that the text may name keys by.
func (l *Lesson) Check(ctx context.Context, actions []string, options script.Options) error {
	for i, page := range l.Pages {
		if err := format.CheckKeys(l.File, page.AllProse(), actions); err != nil {
			return err
		}
		if _, err := l.ShownError(ctx, i, options); err != nil {
			return err
		}
		if err := l.checkRun(ctx, i, options); err != nil {
			return err
		}
	}
	return nil
}

// ShownError returns the words of the error that a page shows, if it shows one:
// the real error of a script that cannot start.
func (l *Lesson) ShownError(ctx context.Context, page int, options script.Options) (string, error) {
	name := l.Pages[page].ErrorOf
	if name.Value == "" {
		return "", nil
	}
	project, err := l.compile(name, options)
	if err != nil {
		return "", err
	}
	if _, err := start(ctx, project.Sim, nil); err != nil {
		return err.Error(), nil
	}
	return "", l.at(name.Line, fmt.Errorf("%s starts without an error, so there is none to show", name.Value))
}

func (l *Lesson) checkRun(ctx context.Context, index int, options script.Options) error {
	page := l.Pages[index]
	project, err := l.Project(index, options)
	if err != nil {
		return err
	}
	timeline, err := start(ctx, project.Sim, page.Setup.Durations)
	if err != nil {
		return &CodeError{err}
	}
	defer timeline.Close()
	if err := timeline.Goto(ctx, 0); err != nil {
		return err
	}
	err = l.checkPage(ctx, index, timeline)
	if err != nil && len(timeline.Overview().Errors) > 0 {
		return &CodeError{err} // What the page misses may be what a failed system should have made.
	}
	return err
}

func (l *Lesson) checkPage(ctx context.Context, index int, timeline *debugger.Timeline) error {
	page := l.Pages[index]
	for _, line := range page.Setup.Lines {
		if _, err := timeline.Exec(ctx, line.Value); err != nil {
			return l.at(line.Line, err)
		}
	}
	if err := l.checkNames(index, timeline.World()); err != nil {
		return err
	}
	for _, goal := range slices.Concat(page.Goals, page.Traps) {
		for _, condition := range goal.When {
			if _, err := conditionHolds(condition.Value, timeline, false); err != nil && !isYetToBeWritten(err) {
				return l.at(condition.Line, err)
			}
		}
	}
	attempt := l.Attempt(index)
	attempt.Observe(timeline, false)
	if len(page.Goals) > 0 && attempt.Passed() {
		return &CodeError{l.at(page.Goals[0].Text[0].Line, errors.New("this goal is reached before the learner has done anything. Make its conditions stricter"))}
	}
	return nil
}

// isYetToBeWritten reports whether a condition failed on a name that the learner may be asked to add.
// A name that is close to a known one counts as a typing mistake, unless it names a component.
func isYetToBeWritten(err error) bool {
	unknown, ok := errors.AsType[*inspect.UnknownNameError](err)
	if !ok {
		return false
	}
	// The error suggests the nearest name, however far off that is.
	_, nearest, _ := strings.Cut(unknown.Error(), "Did you mean ")
	return unknown.Kind == "component" || english.SuggestNear(unknown.Name, []string{strings.Trim(nearest, `"?`)}) == ""
}

func (l *Lesson) checkNames(page int, world *inspect.World) error {
	for _, system := range l.Pages[page].Sources {
		if _, err := world.System(system.Value); err != nil {
			return l.at(system.Line, err)
		}
	}
	_, err := l.Selection(page, world)
	return err
}

// start returns a timeline that stands before Startup.
func start(ctx context.Context, sim sims.Sim, durations []time.Duration) (*debugger.Timeline, error) {
	options := debugger.Options{Build: func() (*ecs.App, error) { return sim.New(ecs.Config{}, nil) }}
	if len(durations) > 0 {
		options.Frames = func(frame int) inspect.Frame {
			return inspect.Frame{Duration: durations[(frame-1)%len(durations)]}
		}
	}
	return debugger.Open(ctx, options)
}
