package host

import (
	"maps"
	"reflect"
	"slices"

	"github.com/dop251/goja"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
)

// A handle is a JavaScript object that stands for a Go value, such as a component's
// definition. It has no fields, and gets its methods from its prototype.
type handle[T any] struct {
	fieldless
	of T
}

type fieldless struct{}

func (fieldless) Get(string) goja.Value       { return nil }
func (fieldless) Set(string, goja.Value) bool { return false }
func (fieldless) Has(string) bool             { return false }
func (fieldless) Delete(string) bool          { return true }
func (fieldless) Keys() []string              { return nil }

func wrap[T any](h *host, of T, prototype *goja.Object) *goja.Object {
	object := h.vm.NewDynamicObject(&handle[T]{of: of})
	if prototype != nil {
		check(object.SetPrototype(prototype))
	}
	return object
}

func unwrap[T any](v goja.Value) (of T, ok bool) {
	if wrapped, ok := behind[*handle[T]](v); ok {
		return wrapped.of, true
	}
	return of, false
}

// behind returns the Go value that implements a dynamic object, if it is a T.
func behind[T any](v goja.Value) (implementation T, ok bool) {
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

// object returns an object with these methods, which logs and loops pass over.
func (h *host) object(methods map[string]native) *goja.Object {
	object := h.vm.NewObject()
	for _, name := range slices.Sorted(maps.Keys(methods)) {
		check(object.DefineDataProperty(name, h.function(methods[name]), goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_FALSE))
	}
	return object
}

// callback returns an argument as a function whose exceptions go on to the caller.
func (h *host) callback(v goja.Value, method string) func(...goja.Value) goja.Value {
	function, ok := goja.AssertFunction(v)
	if !ok {
		throw("%s needs a function, not %s", method, h.show(v))
	}
	return func(args ...goja.Value) goja.Value { return must(function(goja.Undefined(), args...)) }
}

// entityOf returns the entity that v is, or zero.
func entityOf(v goja.Value) ecs.Entity {
	if v == nil || !goja.IsNumber(v) {
		return 0
	}
	return inspect.OfNumber(v.ToFloat()).Entity()
}

// entity is entityOf for an argument that must at least be a number.
func (h *host) entity(v goja.Value, method string) ecs.Entity {
	if _, isBuilder := unwrap[builder](v); isBuilder {
		throw("%s needs an entity, not the builder that spawn() returns. Add .id()", method)
	} else if !goja.IsNumber(v) {
		throw("%s needs an entity, not %s", method, h.show(v))
	}
	return entityOf(v)
}

func (h *host) id(e ecs.Entity) goja.Value { return h.vm.ToValue(int64(e)) }
