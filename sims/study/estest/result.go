package estest

import (
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
	"github.com/ecs-sandbox/ecs-sandbox/sims/launch"
)

// A Result is how a test went.
type Result struct {
	Test Test
	// Failure is nil if it passed.
	Failure *Failure
	// Warning is the first one that names a cause, or else the first of all. A test that has passed can have one too.
	Warning *Warning
	// Spec and Lines open the sandbox where the test ended.
	Spec  launch.Spec
	Lines []string
}

// Passed reports whether all of the test's assertions held.
func (r Result) Passed() bool { return r.Failure == nil }

// A Warning is one that the sim got during a test.
type Warning struct {
	Part
	// NamesCause is set if it names a mistake in the code. That is not so for a warning that the sim
	// has logged itself, or for one about a command that came too late.
	NamesCause bool
}

func warningOf(note trace.Note) *Warning {
	isEffect := note.Code == trace.DeadEntity || note.Code == trace.Dropped
	return &Warning{Part{Warned, describe(note), note.Diagnosis()}, (note.Code != "" || note.Subject != "") && !isEffect}
}

// A Part is some lines of a result's message.
type Part struct {
	Role Role
	Text string
	// Diagnosis is set for a part that is about a place in the sim's code.
	Diagnosis trace.Diagnosis
}

// A Role says what a [Part] tells.
type Role uint8

// The roles.
const (
	Detail Role = iota
	Warned
	Failed
	Hinted
)

// Parts returns the message of a result. A warning that names the cause comes first.
// If the cause is known, the test's own hint is left out, since that only guesses at it.
func (r Result) Parts() (parts []Part) {
	f, warning := r.Failure, r.Warning
	if warning != nil && f != nil && warning.Diagnosis.Source == f.Error.Source && f.Error.IsError {
		warning = nil // The error says the same.
	}
	if warning != nil && (f == nil || warning.NamesCause && !isAbove(f.Error, warning.Diagnosis)) {
		parts, warning = []Part{warning.Part}, nil
	}
	if f == nil {
		return parts
	}
	isDiagnosed := len(parts) > 0 || f.Kind == FailedSystem || f.Kind == DoesNotLoad
	for _, line := range f.Log {
		parts = append(parts, Part{Text: line})
	}
	parts = append(parts, Part{Failed, f.Summary, f.Error})
	for _, detail := range f.Details {
		parts = append(parts, Part{Text: detail})
	}
	if warning != nil {
		parts = append(parts, warning.Part)
	}
	if r.Test.Hint != "" && !isDiagnosed {
		parts = append(parts, Part{Role: Hinted, Text: "Hint: " + r.Test.Hint})
	}
	return parts
}

// Message is [Result.Parts] as lines of plain text. It is empty for a test that has passed without a warning.
func (r Result) Message() string {
	return strings.Join(english.Words(r.Parts(), func(p Part) string { return p.Text }), "\n")
}

// isAbove reports whether an error lies further up in the same file than a warning, which then can hardly be its cause.
func isAbove(err, warning trace.Diagnosis) bool {
	return err.Source.File == warning.Source.File && err.IsError && err.Source.Line < warning.Source.Line
}
