package core

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
)

// failureOf describes a panic. It must be called by a deferred function, while the
// stack that panicked is still there.
func failureOf(thrown any) *trace.Failure {
	err, ok := thrown.(error)
	if !ok {
		err = fmt.Errorf("%v", thrown)
	}
	if inner, ok := errors.AsType[*trace.Failure](err); ok {
		return &trace.Failure{Err: err, Source: inner.Source, Stack: inner.Stack, Code: inner.Code}
	}
	stack := userStack()
	return &trace.Failure{Err: err, Source: stack.Top(), Stack: stack}
}

// recoverFailure, when deferred, turns a panic into an error of the running system.
func (a *App) recoverFailure() {
	if thrown := recover(); thrown != nil {
		a.fail(failureOf(thrown))
	}
}

// fail reports an error of the system or observer that is acting.
func (a *App) fail(err error) {
	note := trace.Note{Kind: trace.Failed, Text: err.Error()}
	if failure, ok := errors.AsType[*trace.Failure](err); ok {
		note.Source, note.Stack, note.Code = failure.Source, failure.Stack, failure.Code
	}
	if !a.mayDetail(trace.Failed) {
		return
	}
	if s := a.actor(); s != nil {
		a.world.stateOf(s).Outcome = trace.Errored
		a.failures = append(a.failures, fmt.Errorf("%s (%s): %w", s.Label, cmp.Or(note.Source, s.Source), err))
	}
	a.Tell(note)
}

// Failures returns the errors of the latest Step.
func (a *App) Failures() []error { return a.failures }
