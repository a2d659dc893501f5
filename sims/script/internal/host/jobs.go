package host

import (
	"cmp"
	"errors"

	"github.com/dop251/goja"
)

// An outerFrame keeps the jobs of promises through a stack overflow. goja drops them when an
// overflow ends its outermost call, and runs them when that call returns. So the script
// is called from inside this frame, which then returns as if nothing had happened.
type outerFrame struct {
	enter goja.Callable
	// inside is the native that enter calls, and it runs body.
	inside goja.Value
	body   func()
}

var callArgument = goja.MustCompile("outer frame", "(inside) => inside()", true)

func newOuterFrame(vm *goja.Runtime) *outerFrame {
	f := &outerFrame{}
	f.enter, _ = goja.AssertFunction(must(vm.RunProgram(callArgument)))
	f.inside = vm.ToValue(func(goja.FunctionCall) goja.Value {
		f.body()
		return goja.Undefined()
	})
	return f
}

// call runs start, and then the jobs that are waiting.
func (f *outerFrame) call(start func() (goja.Value, error)) (result goja.Value, err error) {
	f.body = func() {
		result, err = start()
		if interrupted, ok := errors.AsType[*goja.InterruptedError](err); ok {
			panic(interrupted) // A script that has been stopped gets no more time for its jobs.
		}
	}
	_, jobErr := f.enter(goja.Undefined(), f.inside)
	return result, cmp.Or(err, jobErr)
}
