package host

import (
	"errors"
	"fmt"

	"github.com/dop251/goja"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
)

// thrown turns the reason of a rejected promise into an exception. That has a stack if the reason is an Error.
func (js *interpreter) thrown(reason goja.Value) error { return js.vm.Try(func() { panic(reason) }) }

// explain puts what goja reports into our words, with the calls in the script that led to it.
func (js *interpreter) explain(err error) error {
	var stack []goja.StackFrame
	switch cause := err.(type) { //nolint:errorlint // goja does not wrap these, and a script's Error may wrap anything
	case nil, *trace.Failure:
		return err
	case *goja.InterruptedError:
		stack, err = cause.Stack(), cause.Unwrap()
	case *goja.StackOverflowError:
		stack, err = cause.Stack(), fmt.Errorf("calls nest more than %d deep. Does a function call itself without end?", maxCallDepth)
	case *goja.Exception:
		stack, err = cause.Stack(), errors.New(js.describeThrown(cause.Value()))
	}
	failure := &trace.Failure{Err: err, Source: js.program.Locate(stack), Stack: trace.StackOf(js.calls(stack))}
	if _, ok := errors.AsType[overrun](err); ok {
		failure.Code = trace.Overran
	} else if slip := js.program.ExplainThrow(failure.Source, err.Error()); slip.Text != err.Error() {
		failure.Err, failure.Source = errors.New(slip.Text), slip.Source
	}
	return failure
}

// maxCalls is the number of calls that an error shows, innermost first.
const maxCalls = 32

// calls returns the frames of a stack that lie in the script's own files.
func (js *interpreter) calls(stack []goja.StackFrame) (calls []trace.Call) {
	for i := 0; i < len(stack) && len(calls) < maxCalls; i++ {
		call := trace.Call{Function: js.functionAt(stack[i]), Source: js.program.Locate(stack[i : i+1])}
		// A function that calls itself is listed once.
		if call.Source.File != "" && (len(calls) == 0 || calls[len(calls)-1] != call) {
			calls = append(calls, call)
		}
	}
	return calls
}

// functionAt returns the name of a frame's function, or "".
func (js *interpreter) functionAt(frame goja.StackFrame) string {
	if name := js.program.FunctionName(frame); name != "<anonymous>" {
		return name
	}
	return ""
}

// located returns the error for a script that fails to load. It starts with its place, as a compiler's does,
// and ends with the calls that led there.
func (js *interpreter) located(failure *trace.Failure) error {
	err := js.program.At(failure.Source, failure.Err)
	if placed, ok := errors.AsType[*trace.Failure](err); ok {
		placed.Stack = failure.Stack
	}
	for i, call := range failure.Stack.Calls() {
		if i > 0 {
			err = fmt.Errorf("%w\n  called from %s:%d:%d", err, call.Source.File, call.Source.Line, call.Source.Column)
		}
	}
	return err
}
