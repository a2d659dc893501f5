package bundle

import (
	"cmp"
	"slices"

	"github.com/dop251/goja"
)

// An Instance is a program that has been started in one runtime.
type Instance struct {
	*Program
	vm                 *goja.Runtime
	setProbe, setWatch goja.Callable
	// getters and setters are in the order of the program's Variables.
	getters, setters []goja.Callable

	probe goja.Value
	visit func(name string, v goja.Value) goja.Value
}

// In returns an instance of the program in a runtime. It has not started yet.
func (p *Program) In(vm *goja.Runtime) *Instance {
	i := &Instance{Program: p, vm: vm}
	i.probe = vm.ToValue(func(call goja.FunctionCall) goja.Value { return i.visit(call.Argument(0).String(), call.Argument(1)) })
	return i
}

// Start runs the modules, and returns the promise of their end. exports is the function
// that gives an export of the engine by name.
func (i *Instance) Start(exports goja.Value, loops RowLoops) (goja.Value, error) {
	modules, err := i.vm.RunProgram(i.code)
	if err != nil {
		return nil, err
	}
	start, _ := goja.AssertFunction(modules)
	if loops.Row == nil {
		loops.Row = i.vm.NewObject() // nothing will be equal to it
	}
	return start(goja.Undefined(), exports, i.vm.ToValue(i.expose), i.vm.ToValue(rename), i.vm.ToValue(loops.rows), loops.Row)
}

// expose receives the accessors that instrument has added.
func (i *Instance) expose(call goja.FunctionCall) goja.Value {
	i.setProbe, _ = goja.AssertFunction(call.Argument(0))
	i.setWatch, _ = goja.AssertFunction(call.Argument(1))
	for pair := range slices.Chunk(call.Arguments[2:], 2) {
		getter, _ := goja.AssertFunction(pair[0])
		setter, _ := goja.AssertFunction(pair[1])
		i.getters, i.setters = append(i.getters, getter), append(i.setters, setter)
	}
	return goja.Undefined()
}

func rename(call goja.FunctionCall) goja.Value {
	// A class may have a static method called name.
	if function, ok := call.Argument(0).(*goja.Object); ok && goja.IsString(function.Get("name")) {
		_ = function.DefineDataProperty("name", call.Argument(1), goja.FLAG_FALSE, goja.FLAG_TRUE, goja.FLAG_FALSE)
	}
	return goja.Undefined()
}

// Get returns the value of a module variable, by its index in Variables.
func (i *Instance) Get(variable int) goja.Value {
	value, err := i.getters[variable](goja.Undefined())
	if err != nil { // its declaration has not run
		return goja.Undefined()
	}
	return value
}

// Set assigns to a module variable. esbuild has turned const into var, so it works on constants too.
func (i *Instance) Set(variable int, value goja.Value) error {
	_, err := i.setters[variable](goja.Undefined(), value)
	return err
}

// VisitCaptured passes visit each local variable that a probed function captures, always
// in the same order. Those that are not constant take the value that visit returns.
func (i *Instance) VisitCaptured(function *goja.Object, described *Function, visit func(name string, v goja.Value) goja.Value) error {
	i.visit = visit
	if _, err := i.setProbe(goja.Undefined(), i.probe); err != nil {
		return err
	}
	call, _ := goja.AssertFunction(function)
	_, err := call(goja.Undefined(), slices.Repeat([]goja.Value{i.vm.ToValue("")}, described.parameters)...)
	_, resetErr := i.setProbe(goja.Undefined(), goja.Undefined())
	return cmp.Or(err, resetErr)
}
