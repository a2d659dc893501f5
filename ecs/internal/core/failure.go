package core

import (
	"cmp"
	"errors"
	"fmt"
)

// A Failure is an error with the place in the user's code that caused it.
type Failure struct {
	Err    error
	Source Source
	// Stack holds the user's calls that led there.
	Stack Stack
	// Code says what kind of error it is, where tools need to know.
	Code string
}

func (f *Failure) Error() string { return f.Err.Error() }

func (f *Failure) Unwrap() error { return f.Err }

// failureOf describes a panic. It must be called by a deferred function, while the
// stack that panicked is still there.
func failureOf(thrown any) *Failure {
	err, ok := thrown.(error)
	if !ok {
		err = fmt.Errorf("%v", thrown)
	}
	if inner, ok := errors.AsType[*Failure](err); ok {
		return &Failure{Err: err, Source: inner.Source, Stack: inner.Stack, Code: inner.Code}
	}
	stack := userStack()
	return &Failure{Err: err, Source: stack.top(), Stack: stack}
}

// recoverFailure, when deferred, turns a panic into an error of the running system.
func (a *App) recoverFailure() {
	if thrown := recover(); thrown != nil {
		a.fail(failureOf(thrown))
	}
}

// fail reports an error of the system or observer that is acting.
func (a *App) fail(err error) {
	note := Note{Kind: Failed, Text: err.Error()}
	if failure, ok := errors.AsType[*Failure](err); ok {
		note.Source, note.Stack, note.Code = failure.Source, failure.Stack, failure.Code
	}
	if !a.mayDetail(Failed) {
		return
	}
	if s := a.actor(); s != nil {
		a.world.stateOf(s).Outcome = Errored
		a.failures = append(a.failures, fmt.Errorf("%s (%s): %w", s.Label, cmp.Or(note.Source, s.Source), err))
	}
	a.Tell(note)
}

// Failures returns the errors of the latest Step.
func (a *App) Failures() []error { return a.failures }
