package estest

import (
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
	// Summary says what happened, and may quote a line of code. Details give the values involved, and who last wrote them.
	Summary string
	Details []string
	// Log has the last lines that a sim logged before it failed to load.
	Log []string
	// Subject is the value or the entity that the test is about. It is zero if there is none.
	Subject inspect.Path
	// Error is that of the sim, if it has one at a known place.
	Error trace.Diagnosis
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
	return &Failure{Kind: DoesNotLoad, Summary: "The sim does not load: " + err.Error(), Log: trace.LogBefore(err), Error: trace.DiagnosisOf(err)}
}

// plainWords has the conditions that ask the world a question, and what to say if the answer is wrong.
var plainWords = map[*regexp.Regexp]string{
	regexp.MustCompile(`^has\(([\pL\d_]+), *["']([^"']*)["']\)$`):  "$1 should have $2, and does not",
	regexp.MustCompile(`^!has\(([\pL\d_]+), *["']([^"']*)["']\)$`): "$1 should not have $2, and does",
	regexp.MustCompile(`^alive\(([\pL\d_]+)\)$`):                   "there should be an entity $1, and there is none",
	regexp.MustCompile(`^!alive\(([\pL\d_]+)\)$`):                  "there should be no entity $1, and there is one",
}

func falseAssertion(assertion debugger.Assertion, where string) *Failure {
	f := &Failure{Kind: FalseAssertion, Summary: fmt.Sprintf("Not true at %s: %s", where, assertion.Condition)}
	for question, words := range plainWords {
		if question.MatchString(assertion.Condition) {
			f.Summary = fmt.Sprintf("At %s, %s.", where, question.ReplaceAllString(assertion.Condition, words))
			return f
		}
	}
	if assertion.Expectation != "" {
		f.Summary = fmt.Sprintf("At %s, %s.", where, assertion.Expectation)
	}
	for _, operand := range assertion.Operands {
		if f.Subject.Name == "" {
			f.Subject = operand.Path
		}
		switch {
		case assertion.Expectation != "" && operand.Path.Name == "": // The summary has what has been worked out.
		case operand.Text != assertion.Subject:
			f.Details = append(f.Details, operand.String()+".")
		case operand.Write.Found:
			f.Details = append(f.Details, "It was "+operand.LastWrite()+".")
		default:
			f.Details = append(f.Details, "Nothing has changed it.")
		}
	}
	return f
}

// remedies say how to add each kind of name.
var remedies = map[string]string{
	"entity":    "Spawn an entity, or define a resource or a state, with just that name.",
	"component": "Define a component with just that name, and insert it.",
	"resource":  "Define a resource with just that name, and use it in a system.",
	"system":    "Give a system just that name, and add it to a schedule.",
	"event":     "Define an event with just that name, and use it in a system.",
}

var suggestion = regexp.MustCompile(` Did you mean "([^"]*)"\?| There (?:is only|are) .*\.$`)

func unknownName(unknown *inspect.UnknownNameError, step Step, where string, isScript bool) *Failure {
	// The name is most likely yet to be written, so only a near miss is worth suggesting.
	words := suggestion.ReplaceAllStringFunc(unknown.Error(), func(found string) string {
		return english.SuggestNear(unknown.Name, suggestion.FindStringSubmatch(found)[1:2])
	})
	f := &Failure{Kind: UnknownName, Summary: fmt.Sprintf("At %s, %s", where, sentence(words))}
	f.Details = []string{strings.TrimSpace(fmt.Sprintf("The test needs it for `%s`. %s", step.Command, remedies[unknown.Kind]))}
	if unknown.Kind == "component" && isScript {
		f.Details[0] += fmt.Sprintf(" The name is the text in quotes: defineComponent('%s', …).", unknown.Name)
	}
	return f
}

func lineFailed(err error, step Step, where string) *Failure {
	return &Failure{Kind: FailedLine, Summary: fmt.Sprintf("At %s, %s", where, sentence(err.Error())), Details: []string{
		fmt.Sprintf("The test was at `%s`.", step.Command),
	}}
}

func systemFailed(note trace.Note) *Failure {
	return &Failure{Kind: FailedSystem, Summary: describe(note), Error: note.Diagnosis()}
}

// describe returns words such as "Error in walk (player.ts:40:3), frame 7: …", and the line that they are about.
func describe(note trace.Note) string {
	heading, source := "Warning", note.Source.String()
	if note.Kind == trace.Failed {
		heading = "Error"
	}
	if note.System != "" {
		heading += " in " + note.System
	}
	if source != "" && source != note.System {
		heading += " (" + source + ")"
	}
	if note.System != "" {
		heading += fmt.Sprint(", frame ", note.At.Frame)
	}
	return trace.Quoted(heading+": "+strings.TrimSpace(note.Text), note.Quote)
}

func sentence(words string) string {
	if strings.HasSuffix(words, ".") || strings.HasSuffix(words, "?") {
		return words
	}
	return words + "."
}
