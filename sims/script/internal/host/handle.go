package host

import (
	"fmt"
	"reflect"

	"github.com/dop251/goja"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/declare"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
)

// A handle is a JavaScript object that stands for a Go value, such as a component's
// definition. It has no fields, and gets its methods from its prototype.
type handle[T any] struct {
	fieldless
	of T
}

func isHandle(v goja.Value) bool {
	object, ok := v.(*goja.Object)
	return ok && object.ExportType() != nil && object.ExportType().Implements(reflect.TypeFor[anyHandle]())
}

type fieldless struct{}

func (fieldless) Get(string) goja.Value       { return nil }
func (fieldless) Set(string, goja.Value) bool { return false }
func (fieldless) Has(string) bool             { return false }
func (fieldless) Delete(string) bool          { return true }
func (fieldless) Keys() []string              { return nil }

func wrap[T any](js *interpreter, of T, prototype *goja.Object) *goja.Object {
	object := js.vm.NewDynamicObject(&handle[T]{of: of})
	if prototype != nil {
		check(object.SetPrototype(prototype))
	}
	return object
}

func unwrap[T any](v goja.Value) (of T, ok bool) {
	if wrapped, ok := implementationOf[*handle[T]](v); ok {
		return wrapped.of, true
	}
	return of, false
}

// implementationOf returns the Go value that implements an object, if it is a T.
func implementationOf[T any](v goja.Value) (implementation T, ok bool) {
	if object, isObject := v.(*goja.Object); isObject && object.ExportType() == reflect.TypeFor[T]() {
		implementation, ok = object.Export().(T)
	}
	return implementation, ok
}

// receiver returns what the method of a handle was called on.
func receiver[T any](call goja.FunctionCall) T {
	of, ok := unwrap[T](call.This)
	if !ok {
		throw("this method was taken from its object. Call it as object.method()")
	}
	return of
}

// anyHandle is a handle of any type.
type anyHandle interface{ value() any }

func (h *handle[T]) value() any { return h.of }

// label names a handle for the console, and gives undefined for anything else.
func (js *interpreter) label(call goja.FunctionCall) goja.Value {
	if !isHandle(call.Argument(0)) {
		return nil
	}
	return js.vm.ToValue(labelOf(call.Argument(0)))
}

// labelOf says what a handle stands for.
func labelOf(handle goja.Value) string {
	switch v := handle.Export().(anyHandle).value().(type) {
	case *definition:
		return fmt.Sprintf("%s, %s", v.name, v.kind)
	case lazyDefinition:
		return "a built-in definition"
	case term:
		return "a term of a query for " + v.component.name
	case inspect.Term:
		return "the filter " + v.String()
	case builder:
		return "an entity's builder"
	case *systemDef:
		return "a system"
	case *systemSet:
		return "the set " + v.name
	case condition:
		return "a condition"
	case declare.Occasion:
		return v.String()
	}
	return "a system's parameter"
}
