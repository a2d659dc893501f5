package core

import (
	"reflect"
	"regexp"
	"runtime"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
)

// userStack returns the calls inside the running system that belong neither to the
// engine nor to the standard library.
func userStack() trace.Stack {
	var counters [64]uintptr
	frames := runtime.CallersFrames(counters[:runtime.Callers(2, counters[:])])
	var calls []trace.Call
	for more := true; more; {
		var frame runtime.Frame
		frame, more = frames.Next()
		if strings.HasSuffix(frame.Function, "core.(*App).runSystem") || strings.HasSuffix(frame.Function, "core.(*App).conditionsHold") {
			break
		}
		if inEngine(frame) || inStandardLibrary(frame) {
			continue
		}
		call := trace.Call{Function: shortName(frame.Function), Source: trace.Source{File: frame.File, Line: frame.Line}}
		// Go makes the body of a loop over an iterator a function of its own. To its author the two are one call.
		if last := len(calls) - 1; last >= 0 && isLoopBody(calls[last].Function) {
			calls[last].Function = call.Function
			continue
		}
		calls = append(calls, call)
	}
	return trace.StackOf(calls)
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
	engineFolder   = strings.TrimSuffix(fileOf(shortName), "internal/core/stack.go")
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
