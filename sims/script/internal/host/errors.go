package host

import (
	"errors"
	"fmt"

	"github.com/dop251/goja"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
)

// thrown returns the reason of a rejection as an exception, with its stack if it is an Error.
func (js *interpreter) thrown(reason goja.Value) error { return js.vm.Try(func() { panic(reason) }) }

// explain puts what goja reports into our words, with the place in the sources.
func (js *interpreter) explain(err error) error {
	var stack []goja.StackFrame
	switch cause := err.(type) { //nolint:errorlint // goja does not wrap these, and a script's Error may wrap anything
	case nil:
		return nil
	case *goja.InterruptedError:
		stack, err = cause.Stack(), cause.Unwrap()
	case *goja.StackOverflowError:
		stack, err = cause.Stack(), fmt.Errorf("calls nest more than %d deep. Does a function call itself without end?", maxCallDepth)
	case *goja.Exception:
		stack, err = cause.Stack(), errors.New(js.describeThrown(cause.Value()))
	}
	return &inspect.Failure{Err: err, Source: js.program.Locate(stack)}
}
