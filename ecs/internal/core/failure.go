package core

import (
	"cmp"
	"errors"
	"fmt"
	"runtime"
	"strings"
)

// A Failure is an error with the place in the user's code that caused it.
type Failure struct {
	Err    error
	Source Source
}

func (f *Failure) Error() string { return f.Err.Error() }

func (f *Failure) Unwrap() error { return f.Err }

// caught describes a panic. It must be called while the panic's stack still stands.
func caught(thrown any) *Failure {
	switch thrown := thrown.(type) {
	case *Failure:
		return thrown
	case error:
		return &Failure{thrown, userCaller()}
	}
	return &Failure{fmt.Errorf("%v", thrown), userCaller()}
}

var engineFolder = func() string {
	_, file, _, _ := runtime.Caller(0)
	return strings.TrimSuffix(file, "internal/core/failure.go")
}()

// userCaller finds the innermost caller in the running system that belongs
// neither to the engine nor to the standard library.
func userCaller() Source {
	var stack [64]uintptr
	frames := runtime.CallersFrames(stack[:runtime.Callers(3, stack[:])])
	standard := ""
	for {
		frame, more := frames.Next()
		switch {
		case !more || strings.HasSuffix(frame.Function, "core.(*App).call"):
			return Source{}
		case frame.Function == "runtime.gopanic":
			standard = strings.TrimSuffix(frame.File, "runtime/panic.go")
		case !inEngine(frame) && !inStandardLibrary(frame, standard):
			return Source{File: frame.File, Line: frame.Line}
		}
	}
}

// inEngine goes by folder, because a closure that is inlined is named after its caller.
func inEngine(frame runtime.Frame) bool {
	return strings.HasPrefix(frame.File, engineFolder) && !strings.HasSuffix(frame.File, "_test.go")
}

// inStandardLibrary goes by folder. In a binary built with -trimpath there is
// none, and it goes by the lack of a domain in the file's path.
func inStandardLibrary(frame runtime.Frame, folder string) bool {
	if folder != "" {
		return strings.HasPrefix(frame.File, folder)
	}
	first, _, _ := strings.Cut(frame.File, "/")
	return !strings.Contains(first, ".") && !strings.HasPrefix(frame.Function, "main.")
}

// fail reports an error of the running system.
func (a *App) fail(err error, at Source) {
	if failure, ok := errors.AsType[*Failure](err); ok {
		at = failure.Source
	}
	if !a.mayDetail(Failed) {
		return
	}
	if s := a.system; s != nil {
		a.world.systems[s.Index].Outcome = Errored
		a.failures = append(a.failures, fmt.Errorf("%s (%s): %w", s.Label, cmp.Or(at, s.Source), err))
	}
	a.Tell(Note{Kind: Failed, Text: err.Error(), Source: at})
}

// Failures returns the errors of the latest Step.
func (a *App) Failures() []error { return a.failures }
