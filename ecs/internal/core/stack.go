package core

import (
	"fmt"
	"path/filepath"
	"reflect"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"unique"
)

// A Source is a place in the user's code. Column is zero where it is not known.
type Source struct {
	File         string
	Line, Column int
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

// Equal reports whether two stacks have the same calls.
func (s Stack) Equal(other Stack) bool { return s == other }

func (s Stack) top() Source {
	if s == (Stack{}) {
		return Source{}
	}
	return s.first.Value().call.Source
}

// userStack returns the calls inside the running system that belong neither to the
// engine nor to the standard library.
func userStack() Stack {
	var counters [64]uintptr
	frames := runtime.CallersFrames(counters[:runtime.Callers(2, counters[:])])
	var calls []Call
	for more := true; more; {
		var frame runtime.Frame
		frame, more = frames.Next()
		if strings.HasSuffix(frame.Function, "core.(*App).runSystem") || strings.HasSuffix(frame.Function, "core.(*App).conditionsHold") {
			break
		}
		if inEngine(frame) || inStandardLibrary(frame) {
			continue
		}
		call := Call{shortName(frame.Function), Source{File: frame.File, Line: frame.Line}}
		// Go makes the body of a loop over an iterator a function of its own. To its author the two are one call.
		if last := len(calls) - 1; last >= 0 && isLoopBody(calls[last].Function) {
			calls[last].Function = call.Function
			continue
		}
		calls = append(calls, call)
	}
	return StackOf(calls)
}

var (
	isLoopBody = regexp.MustCompile(`-range\d+$`).MatchString
	isClosure  = regexp.MustCompile(`\.func\d+(\.\d+)*$`).MatchString
)

// shortName drops the package from a function's symbol. A closure has no name.
func shortName(symbol string) string {
	if isClosure(symbol) {
		return ""
	}
	_, name, _ := strings.Cut(symbol[strings.LastIndex(symbol, "/")+1:], ".")
	return name
}

var (
	engineFolder   = strings.TrimSuffix(fileOf(StackOf), "internal/core/stack.go")
	standardFolder = strings.TrimSuffix(fileOf(strings.Fields), "strings/strings.go")
)

func fileOf(function any) string {
	symbol := runtime.FuncForPC(reflect.ValueOf(function).Pointer())
	file, _ := symbol.FileLine(symbol.Entry())
	return file
}

// inEngine goes by folder, because a closure that is inlined is named after its caller.
func inEngine(frame runtime.Frame) bool {
	return strings.HasPrefix(frame.File, engineFolder) && !strings.HasSuffix(frame.File, "_test.go")
}

// inStandardLibrary goes by folder. In a binary built with -trimpath there is
// none, and it goes by the lack of a domain in the file's path.
func inStandardLibrary(frame runtime.Frame) bool {
	if standardFolder != "" {
		return strings.HasPrefix(frame.File, standardFolder)
	}
	first, _, _ := strings.Cut(frame.File, "/")
	return !strings.Contains(first, ".") && !strings.HasPrefix(frame.Function, "main.")
}
