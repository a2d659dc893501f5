package exercise

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/sims/lessons"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/estest"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/launch"
)

// Check proves that the model answer passes, and that the stub and each wrong answer fail.
// The error tells all that is not so.
func (e *Exercise) Check(ctx context.Context, launcher launch.Launcher) error {
	faults := []error{e.checkKeys(launcher), e.checkAnswer(ctx, launcher)}
	// A stub may be one that does not load. A wrong answer that does not would prove nothing about the tests.
	if results, err := e.Judge(ctx, launcher, e.Stub); err == nil && Solves(results) {
		faults = append(faults, fmt.Errorf("%s passes every test, so there is nothing to do. Add a test that it fails", e.path(stubFile)))
	}
	for _, name := range slices.Sorted(maps.Keys(e.Wrong)) {
		faults = append(faults, e.checkWrong(ctx, launcher, name))
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	return errors.Join(faults...)
}

// Solves reports whether every test has passed.
func Solves(results []estest.Result) bool { return len(results) > 0 && FirstFailure(results) < 0 }

// FirstFailure returns the index of the first test that has failed, or -1.
func FirstFailure(results []estest.Result) int {
	return slices.IndexFunc(results, func(r estest.Result) bool { return !r.Passed() })
}

func (e *Exercise) checkAnswer(ctx context.Context, launcher launch.Launcher) error {
	results, err := e.Judge(ctx, launcher, e.Answer)
	if err != nil {
		return fmt.Errorf("%s does not load: %w", e.path(answerFile), err)
	}
	if at := FirstFailure(results); at >= 0 {
		return fmt.Errorf("%s fails the test %q: %s", e.path(answerFile), results[at].Test.Name, results[at].Message())
	}
	return nil
}

func (e *Exercise) checkWrong(ctx context.Context, launcher launch.Launcher, name string) error {
	results, err := e.Judge(ctx, launcher, e.Wrong[name])
	switch at := FirstFailure(results); {
	case err != nil:
		return fmt.Errorf("%s does not load, so it shows nothing about the tests: %w", e.path(name), err)
	case at < 0:
		return fmt.Errorf("%s passes every test. Add a test that it fails", e.path(name))
	case results[at].Failure.Kind == estest.DoesNotLoad:
		return fmt.Errorf("%s does not load, so it shows nothing about the tests: %s", e.path(name), results[at].Message())
	}
	return nil
}

// checkKeys finds an {action} in the task that no key has.
func (e *Exercise) checkKeys(launcher launch.Launcher) error {
	actions := launcher.Actions()
	for _, span := range slices.Concat(slices.Concat(e.Text, e.Hints, []lessons.Prose{e.Then})...) {
		if span.Style == lessons.Key && !slices.Contains(actions, span.Text) {
			return fmt.Errorf("%s:%d: no key has the action %q.%s", e.path(taskFile), span.Line, span.Text, english.Suggest(span.Text, actions))
		}
	}
	return nil
}
