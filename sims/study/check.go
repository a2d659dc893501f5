package study

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/ecs-sandbox/ecs-sandbox/sims/launch"
	"github.com/ecs-sandbox/ecs-sandbox/sims/lessons/format"
	"github.com/ecs-sandbox/ecs-sandbox/sims/study/estest"
)

// check proves that the model answer passes, and that the stub and each wrong answer fail.
// The error lists every fault.
func (e *Exercise) check(ctx context.Context, launcher launch.Launcher, actions []string) error {
	paragraphs := slices.Concat(e.Text, e.Hints, []format.Prose{e.Then})
	faults := []error{format.CheckKeys(e.path(taskFile), paragraphs, actions), e.checkAnswer(ctx, launcher), e.checkWorld(ctx, launcher, stubFile, e.Stub)}
	// A stub does not have to load. A wrong answer has to, or it proves nothing about the tests.
	if results, err := e.Judge(ctx, launcher, e.Stub); err == nil && Solves(results) {
		faults = append(faults, fmt.Errorf("%s passes every test, so there is nothing to do. Add a test that it fails", e.path(stubFile)))
	}
	for _, name := range slices.Sorted(maps.Keys(e.Wrong)) {
		faults = append(faults, e.checkWrong(ctx, launcher, name), e.checkWorld(ctx, launcher, name, e.Wrong[name]))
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
	if !e.HasAnswer() {
		return fmt.Errorf("%s is empty or the same as the stub, so nothing shows that the tests can be passed. Run the check on your own copy, which has the model answer", e.path(answerFile))
	}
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
