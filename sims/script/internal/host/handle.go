package host

import (
	"reflect"

	"github.com/dop251/goja"
)

// A handle is a JavaScript object that stands for a Go value, such as a component's
// definition. It has no fields, and gets its methods from its prototype.
type handle[T any] struct {
	fieldless
	of T
}

// anyHandle is a handle of any type.
type anyHandle interface{ isHandle() }

func (*handle[T]) isHandle() {}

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

// behind returns the Go value that implements a dynamic object, if it is a T.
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
