package estest

import (
	"context"
	"errors"
	"fmt"
	"regexp"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/command"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/debugger"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
	"github.com/ecs-sandbox/ecs-sandbox/sims/launch"
)

// RunAll runs a file's tests on a sim, in order. It fails only if ctx ends.
func RunAll(ctx context.Context, launcher launch.Launcher, sim string, file *File) ([]Result, error) {
	var results []Result
	launcher = launcher.CompilingOnce()
	for _, test := range file.Tests {
		result, err := Run(ctx, launcher, sim, test)
		if err != nil {
			return nil, err
		}
		results = append(results, result)
	}
	return results, nil
}

// Run runs one test on a fresh copy of a sim. It fails only if ctx ends.
func Run(ctx context.Context, launcher launch.Launcher, sim string, test Test) (Result, error) {
	// A verdict must not depend on whose settings file is in use.
	launcher.MaxFixedSteps = 0
	r := runner{Result: Result{Test: test, Spec: test.Spec}}
	r.Spec.Sim = sim
	r.Failure = r.run(ctx, launcher)
	return r.Result, ctx.Err()
}

// A runner takes one test through its steps.
type runner struct {
	Result
	timeline *debugger.Timeline
	// failed is the error of the first system to fail.
	failed *trace.Note
}

func (r *runner) run(outer context.Context, launcher launch.Launcher) *Failure {
	// A failed system ends the test at once, however many frames the step had to go.
	ctx, stop := context.WithCancel(outer)
	defer stop()
	run, err := launcher.Load(r.Spec)
	if err != nil {
		return LoadFailure(err)
	}
	options := run.Options()
	options.OnNote = func(note trace.Note, _ bool) {
		switch {
		case note.Kind == trace.Failed && r.failed == nil:
			r.failed = &note
			stop()
		case note.Kind == trace.Warned && (r.Warning == nil || !r.Warning.NamesCause && warningOf(note).NamesCause):
			r.Warning = warningOf(note)
		}
	}
	if r.timeline, err = run.Open(outer, options); err != nil {
		return LoadFailure(err)
	}
	defer r.timeline.Close()
	r.Spec.MaxFixedSteps = r.timeline.World().Clock().MaxSteps

	failure := r.take(ctx, Step{r.Test.Line, command.Goto{}})
	r.Lines = nil // The sandbox runs Startup by itself.
	for i := 0; failure == nil && i < len(r.Test.Steps); i++ {
		failure = r.take(ctx, r.Test.Steps[i])
	}
	if r.failed != nil {
		r.Lines = append(r.Lines, r.linesTo(outer, r.failed.At)...)
	}
	return failure
}

func (r *runner) take(ctx context.Context, step Step) *Failure {
	answer, err := r.timeline.Do(ctx, step.Command)
	assertion, asserted := answer.(debugger.Assertion)
	unknown, isUnknown := errors.AsType[*inspect.UnknownNameError](err)
	var failure *Failure
	switch where := placeOf(r.timeline.World()); {
	case r.failed != nil:
		failure = systemFailed(*r.failed)
	case isUnknown:
		failure = unknownName(unknown, step, where, r.timeline.World().HasLines())
	case err != nil:
		failure = lineFailed(err, step, where)
	case asserted && !assertion.Holds:
		failure = falseAssertion(assertion, where)
	case asserted:
		return nil
	default:
		r.Lines = append(r.Lines, step.Command.String())
		return nil
	}
	failure.Line = step.Line
	if failure.Subject.Name == "" && failure.Kind != FailedSystem {
		failure.Subject.Entity = r.firstEntity(step)
	}
	return failure
}

var possibleName = regexp.MustCompile(`\pL[\pL\d_]*`)

// firstEntity returns the first that a step names, or zero.
func (r *runner) firstEntity(step Step) ecs.Entity {
	for _, name := range possibleName.FindAllString(step.Command.String(), -1) {
		if e := r.timeline.World().Find(name); e != 0 {
			return e
		}
	}
	return 0
}

// placeOf names a position, and the end of a frame by its number alone.
func placeOf(world *inspect.World) string {
	if world.FrameEnded() {
		return fmt.Sprint("frame ", world.Position().Frame)
	}
	return world.Where()
}

// linesTo returns the console lines that go to the statement that has thrown in a turn, or else to that turn's end.
func (r *runner) linesTo(ctx context.Context, at trace.Position) []string {
	lines := []string{fmt.Sprint("goto ", at.Frame-1), fmt.Sprint("step system ", at.Turn)}
	if at.Frame == 0 {
		lines = []string{"goto 0", fmt.Sprint("back system ", r.timeline.EndOf(0).Turn-at.Turn)}
	}
	// If history cannot go back that far, the sandbox opens at the end of the turn.
	if back, _ := r.timeline.LinesBackToThrow(ctx, at); back > 0 {
		lines = append(lines, fmt.Sprint("back line ", back))
	}
	return lines
}
