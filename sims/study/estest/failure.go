package estest

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/debugger"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
)

// A Failure says why a test did not pass.
type Failure struct {
	Kind Kind
	// Line is that of the test file at which it failed, or 0 if it never began.
	Line int
	// Summary says what happened. Details give the values involved, and who last wrote them.
	Summary string
	Details []string
	// Log has the last lines that a sim logged before it failed to load.
	Log []string
	// Subject is the first value in a false assertion that the world holds, as the console spells it.
	Subject string
	// Source is the place in the sim's code of the error, or else of the first warning, if that is known.
	Source trace.Source
}

// A Kind is a way for a test to fail.
type Kind uint8

// The kinds of failure.
const (
	FalseAssertion Kind = iota
	UnknownName
	FailedSystem
	FailedLine
	DoesNotLoad
)

// LoadFailure is the failure of every test whose sim does not load.
func LoadFailure(err error) *Failure {
	return &Failure{Kind: DoesNotLoad, Summary: "The sim does not load: " + err.Error(), Log: trace.LogBefore(err)}
}

func falseAssertion(assertion debugger.Assertion, where string) *Failure {
	f := &Failure{Kind: FalseAssertion, Summary: fmt.Sprintf("Not true at %s: %s", where, assertion.Condition)}
	// The console's words for it are a heading, and then a line for each value.
	for _, line := range strings.Split(strings.TrimSpace(debugger.Print(assertion).Answer), "\n")[1:] {
		f.Details = append(f.Details, strings.TrimSpace(line))
	}
	for _, operand := range assertion.Operands {
		if operand.InWorld {
			f.Subject = cmp.Or(f.Subject, operand.Text)
		}
	}
	return f
}

// remedies say, for each kind of name, how to bring one about.
var remedies = map[string]string{
	"entity":    "Spawn an entity, or define a resource or a state, with just that name.",
	"component": "Define a component with just that name, and insert it.",
	"resource":  "Define a resource with just that name, and use it in a system.",
	"system":    "Give a system just that name, and add it to a schedule.",
	"event":     "Define an event with just that name, and use it in a system.",
}

var suggestion = regexp.MustCompile(` Did you mean "([^"]*)"\?`)

func unknownName(unknown *inspect.UnknownNameError, step Step, where string) *Failure {
	// The name is most likely yet to be written, so only a near miss is worth suggesting.
	words := suggestion.ReplaceAllStringFunc(unknown.Error(), func(found string) string {
		return english.SuggestNear(unknown.Name, suggestion.FindStringSubmatch(found)[1:])
	})
	f := &Failure{Kind: UnknownName, Summary: fmt.Sprintf("At %s, %s", where, sentence(words))}
	f.Details = []string{strings.TrimSpace(fmt.Sprintf("The test needs it for `%s`. %s", step.Command, remedies[unknown.Kind]))}
	return f
}

func lineFailed(err error, step Step, where string) *Failure {
	return &Failure{Kind: FailedLine, Summary: fmt.Sprintf("At %s, %s", where, sentence(err.Error())), Details: []string{
		fmt.Sprintf("The test was at `%s`.", step.Command),
	}}
}

func systemFailed(note trace.Note) *Failure {
	return &Failure{Kind: FailedSystem, Summary: "Error in " + describe(note), Source: note.Source}
}

// describe returns words such as "walk (player.ts:40:3), frame 7: …".
func describe(note trace.Note) string {
	place := note.System
	if source := note.Source.String(); source != "" && source != note.System {
		place += " (" + source + ")"
	}
	return fmt.Sprintf("%s, frame %d: %s", strings.TrimSpace(place), note.At.Frame, strings.TrimSpace(note.Text))
}

func sentence(words string) string {
	if strings.HasSuffix(words, ".") || strings.HasSuffix(words, "?") {
		return words
	}
	return words + "."
}
