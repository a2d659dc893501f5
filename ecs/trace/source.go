package trace

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"
	"unique"
)

// A Source is a place in the user's code. Column is zero where it is not known.
type Source struct {
	File         string
	Line, Column int
}

// SourceAfter returns the place in a file that comes after some text. Columns count characters.
func SourceAfter(file string, before []byte) Source {
	line := before[bytes.LastIndexByte(before, '\n')+1:]
	return Source{file, bytes.Count(before, []byte("\n")) + 1, utf8.RuneCount(line) + 1}
}

// String writes the place briefly, as "movement.ts:4:17", or nothing if it is not known.
func (s Source) String() string {
	switch {
	case s.File == "":
		return ""
	case s.Column == 0:
		return fmt.Sprintf("%s:%d", filepath.Base(s.File), s.Line)
	}
	return fmt.Sprintf("%s:%d:%d", filepath.Base(s.File), s.Line, s.Column)
}

// WithoutColumn writes the place as "movement.ts:4".
func (s Source) WithoutColumn() string { return Source{File: s.File, Line: s.Line}.String() }

// A Call is one frame of a stack: a function, and the place that it had reached.
type Call struct {
	// Function is empty for one without a name.
	Function string
	Source   Source
}

// A Stack lists calls, the innermost first. It is a linked list of interned nodes and
// not a slice, so that notes and failures can be compared with ==.
type Stack struct{ first unique.Handle[stackNode] }

type stackNode struct {
	call Call
	rest Stack
}

// StackOf returns the stack of those calls, the innermost first.
func StackOf(calls []Call) (stack Stack) {
	for _, call := range slices.Backward(calls) {
		stack = Stack{unique.Make(stackNode{call, stack})}
	}
	return stack
}

// Calls returns the calls, the innermost first.
func (s Stack) Calls() (calls []Call) {
	for ; s != (Stack{}); s = s.first.Value().rest {
		calls = append(calls, s.first.Value().call)
	}
	return calls
}

// Top returns the place of the innermost call.
func (s Stack) Top() Source {
	if s == (Stack{}) {
		return Source{}
	}
	return s.first.Value().call.Source
}

// A Failure is an error with the place in the user's code that caused it.
type Failure struct {
	Err    error
	Source Source
	// Stack holds the user's calls that led there.
	Stack Stack
	// Code says what kind of error it is, where tools need to know.
	Code string
	// Reason is the error's text without the place and the quote, if it has those.
	Reason string
}

func (f *Failure) Error() string { return f.Err.Error() }

func (f *Failure) Unwrap() error { return f.Err }

// QuoteIndent begins the lines of a message that quote code. They must not be wrapped, or a mark would lose its place.
const QuoteIndent = "    "

// Quoted returns a message with a quote, if there is one, below it.
func Quoted(message, quote string) string {
	if quote == "" {
		return message
	}
	return message + "\n" + quote
}

// A Diagnosis is an error or a warning to show beside the code. So its text does not repeat the place or quote the line.
type Diagnosis struct {
	Source  Source
	Text    string
	IsError bool
	// Stack holds the calls that led there.
	Stack Stack
}

// In returns the diagnosis at the innermost of its places that lies in a file, or else the zero Diagnosis.
func (d Diagnosis) In(file string) Diagnosis {
	for _, call := range append([]Call{{Source: d.Source}}, d.Stack.Calls()...) {
		if call.Source.File == file && file != "" {
			d.Source = call.Source
			return d
		}
	}
	return Diagnosis{}
}

// DiagnosisOf returns the diagnosis of the first [Failure] in an error, or the zero Diagnosis.
func DiagnosisOf(err error) Diagnosis {
	if failure, ok := errors.AsType[*Failure](err); ok {
		return Diagnosis{failure.Source, cmp.Or(failure.Reason, failure.Error()), true, failure.Stack}
	}
	return Diagnosis{}
}

// Diagnosis returns the diagnosis of a warning or an error.
func (n Note) Diagnosis() Diagnosis {
	return Diagnosis{n.Source, strings.TrimSpace(n.Text), n.Kind == Failed, n.Stack}
}
