package host

import (
	"cmp"
	"errors"

	"github.com/dop251/goja"
)

// An outerFrame lets the callbacks of promises run even after a stack overflow. goja runs those
// jobs when its outermost call returns, and drops them if an overflow ends that call. So the
// host calls the script from inside this frame, which returns normally after an overflow.
type outerFrame struct {
	enter goja.Callable
	// inside is the native that enter calls. It runs start, and keeps what that returns.
	inside []goja.Value
	start  func() (goja.Value, error)
	result goja.Value
	err    error
}

var callArgument = goja.MustCompile("outer frame", "(inside) => inside()", true)

func newOuterFrame(vm *goja.Runtime) *outerFrame {
	f := &outerFrame{}
	f.enter, _ = goja.AssertFunction(must(vm.RunProgram(callArgument)))
	f.inside = []goja.Value{vm.ToValue(func(goja.FunctionCall) goja.Value {
		f.result, f.err = f.start()
		if interrupted, ok := errors.AsType[*goja.InterruptedError](f.err); ok {
			panic(interrupted) // A script that has been stopped gets no more time for its jobs.
		}
		return goja.Undefined()
	})}
	return f
}

// call runs start, and then the jobs that are waiting.
func (f *outerFrame) call(start func() (goja.Value, error)) (goja.Value, error) {
	f.start, f.result, f.err = start, nil, nil
	_, jobErr := f.enter(goja.Undefined(), f.inside...)
	return f.result, cmp.Or(f.err, jobErr)
}
