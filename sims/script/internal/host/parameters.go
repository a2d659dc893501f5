package host

import "github.com/dop251/goja"

// A parameter is something that a system can ask for.
type parameter interface {
	// bind declares it to the engine as one of the system's.
	bind(*system) argument
}

// An argument gives the value that a parameter has in the running turn.
type argument func() goja.Value

// A binder is a parameter that is only its bind function.
type binder func(*system) argument

// parameter returns the JavaScript handle of a parameter.
func (js *interpreter) parameter(bind binder) goja.Value { return wrap[parameter](js, bind, nil) }

func (b binder) bind(s *system) argument { return b(s) }

// constant is for an argument that is the same object in every turn.
func constant(v goja.Value) argument { return func() goja.Value { return v } }

// sequence returns an argument that lists events or entities.
func (js *interpreter) sequence(name string, count func() int, items func() []any) argument {
	object := js.named(name, js.object(methods{
		"count()":   func(goja.FunctionCall) goja.Value { return js.vm.ToValue(count()) },
		"isEmpty()": func(goja.FunctionCall) goja.Value { return js.vm.ToValue(count() == 0) },
		"toArray()": func(goja.FunctionCall) goja.Value { return js.vm.NewArray(items()...) },
		"forEach(visit)": func(call goja.FunctionCall) goja.Value {
			visit := js.callback(call.Argument(0), "forEach")
			for _, item := range items() {
				visit(js.vm.ToValue(item))
			}
			return nil
		},
	}))
	js.makeIterable(object, func(goja.FunctionCall) goja.Value {
		list := js.vm.NewArray(items()...)
		values, _ := goja.AssertFunction(list.GetSymbol(goja.SymIterator))
		return must(values(list))
	})
	return constant(object)
}
