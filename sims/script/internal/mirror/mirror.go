// Package mirror turns JavaScript values into the engine's plain values and back.
//
// The debugger looks at a script's data between any two systems, and looking must
// change nothing. So nothing here runs a line of the script, not even a getter.
package mirror

import (
	"reflect"

	"github.com/dop251/goja"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
)

// A Mirror serves one runtime.
type Mirror struct {
	vm        *goja.Runtime
	callDepth int
	alive     func(ecs.Entity) bool
	maps      collection
	sets      collection

	// The state of one export.
	ancestors     []*goja.Object
	visited       map[*goja.Object]bool
	objects, room int
}

// A collection is Map or Set. As plain data it is an object with one field, a list.
type collection struct {
	field       string
	constructor goja.Value
	forEach     goja.Callable
}

// A Valuer is a Go object in the runtime that knows its own plain value.
type Valuer interface{ Value() inspect.Value }

// New returns the mirror of a runtime whose calls may nest that deep. A number
// that is the id of a living entity shows as that entity.
func New(vm *goja.Runtime, callDepth int, alive func(ecs.Entity) bool) *Mirror {
	vm.SetMaxCallStackSize(callDepth)
	describe := func(field, global string) collection {
		constructor := vm.Get(global).ToObject(vm)
		forEach, _ := goja.AssertFunction(constructor.Get("prototype").ToObject(vm).Get("forEach"))
		return collection{field, constructor, forEach}
	}
	return &Mirror{
		vm: vm, callDepth: callDepth, alive: alive, visited: map[*goja.Object]bool{},
		maps: describe("$map", "Map"), sets: describe("$set", "Set"),
	}
}

// quietly runs look, and reports whether it got by without the script's code.
// With no room on the call stack, a getter fails before its first instruction.
func (m *Mirror) quietly(look func()) (ok bool) {
	m.vm.SetMaxCallStackSize(-1)
	defer func() {
		m.vm.SetMaxCallStackSize(m.callDepth)
		if thrown := recover(); thrown != nil {
			if _, refused := thrown.(*goja.StackOverflowError); !refused {
				panic(thrown)
			}
		}
	}()
	return m.vm.Try(look) == nil
}

var (
	proxyType  = reflect.TypeFor[goja.Proxy]()
	objectType = reflect.TypeFor[map[string]any]()
	mapType    = reflect.TypeFor[[][2]any]()
	listType   = reflect.TypeFor[[]any]()
	valuerType = reflect.TypeFor[Valuer]()
)

// Bare returns the object behind any proxies, or nil if v is no object.
func Bare(v goja.Value) *goja.Object {
	object, _ := v.(*goja.Object)
	for object != nil && object.ExportType() == proxyType {
		object = object.Export().(goja.Proxy).Target()
	}
	return object
}

// Absent reports whether v is null or undefined.
func Absent(v goja.Value) bool { return v == nil || goja.IsUndefined(v) || goja.IsNull(v) }

// hasKeys reports whether an ordinary object has just the fields of like, in the
// same order. It peeks at goja's own list because Keys allocates, and this is asked
// of every object after every system. In doubt it says no, which only costs time.
func hasKeys(object *goja.Object, like inspect.Value) bool {
	if peek.self < 0 || like.Kind() != inspect.Object {
		return false
	}
	inner := reflect.ValueOf(object).Elem().Field(peek.self).Elem()
	if inner.Type() != peek.ordinary {
		return false
	}
	keys := inner.Elem().Field(peek.keys)
	for i := range min(keys.Len(), like.Len()) {
		if name, _ := like.Item(i); name != keys.Index(i).String() {
			return false
		}
	}
	return keys.Len() == like.Len()
}

var peek = findKeyList()

type keyList struct {
	self, keys int
	ordinary   reflect.Type
}

func findKeyList() keyList {
	sample := reflect.ValueOf(goja.New().NewObject()).Elem()
	if self, ok := sample.Type().FieldByName("self"); ok {
		ordinary := sample.Field(self.Index[0]).Elem().Type()
		if keys, ok := ordinary.Elem().FieldByName("propNames"); ok {
			return keyList{self.Index[0], keys.Index[0], ordinary}
		}
	}
	return keyList{self: -1}
}
