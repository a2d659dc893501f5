package heap

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/peek"
)

// This file makes, in the new runtime, an object of the same kind as one that the run has made.

// builtinClasses are those of which an instance can be carried.
var builtinClasses = []string{
	"Object", "Array", "Function", "Map", "Set", "Date", "RegExp", "ArrayBuffer", "DataView",
	"Error", "TypeError", "RangeError", "SyntaxError", "ReferenceError",
	"Int8Array", "Uint8Array", "Uint8ClampedArray", "Int16Array", "Uint16Array", "Int32Array", "Uint32Array",
	"Float32Array", "Float64Array", "BigInt64Array", "BigUint64Array",
}

func (h *Heap) prototypeOf(class string) *goja.Object {
	if constructor := asObject(h.vm.Get(class)); constructor != nil {
		return asObject(constructor.Get("prototype"))
	}
	return nil
}

// copyOf returns an empty object, which Finish fills later. So a cycle or a long chain causes no deep recursion.
func (c *Carrier) copyOf(place string, object *goja.Object) (goja.Value, error) {
	if peek.Into(object).Kind() == peek.Dynamic || IsWatcher(object) {
		return c.foreign(place, object)
	}
	original, err := c.old.heap.readAgain(object, nil)
	if err != nil {
		return nil, err
	}
	blank, err := c.blankFor(place, original)
	if err == nil {
		c.unfilled = append(c.unfilled, unfilled{place, original})
	}
	return blank, err
}

func (c *Carrier) blankFor(place string, original *record) (goja.Value, error) {
	vm, object := c.next.heap.vm, original.object
	switch original.kind {
	case peek.Ordinary:
		return vm.NewObject(), nil
	case peek.Array, peek.SparseArray:
		return vm.NewArray(), nil
	case peek.Map, peek.Set:
		return c.next.heap.builtins.collections.New(original.kind), nil
	case peek.Date:
		return vm.New(vm.Get("Date"), vm.ToValue(0))
	case peek.ArrayBuffer:
		return vm.ToValue(vm.NewArrayBuffer(slices.Clone(original.bytes))), nil
	case peek.BufferView:
		class, length := object.GetSymbol(goja.SymToStringTag).String(), "length"
		if class == "DataView" {
			length = "byteLength"
		}
		return vm.New(vm.Get(class), c.Carry(place, original.items[0]), object.Get("byteOffset"), object.Get(length))
	case peek.Function:
		if c.old.objects[object] != nil {
			return nil, fmt.Errorf("%s, which the new code does not have", c.old.heap.describeFunction(object))
		}
		return nil, fmt.Errorf("%s, which was made while the sim ran", c.old.heap.describeFunction(object))
	case peek.NativeFunction:
		return nil, errors.New("a system's parameter, or some other function of the engine's")
	case peek.Proxy:
		return nil, errors.New("a Proxy")
	case peek.Promise:
		return nil, errors.New("a promise")
	}
	switch object.ClassName() {
	case "Error":
		return vm.New(vm.Get("Error"))
	case "RegExp":
		return vm.New(vm.Get("RegExp"), object.Get("source"), object.Get("flags"))
	}
	return nil, fmt.Errorf("an object of the built-in class %s", object.ClassName())
}

// describeFunction gives a function's line or, if several functions have the same text, that text.
func (h *Heap) describeFunction(function *goja.Object) string {
	source := h.SourceOf(function)
	var places []trace.Source
	for _, program := range h.programs {
		if described := program.Function(source); described != nil {
			places = append(places, described.Places...)
		}
	}
	if len(places) == 1 {
		return "the function from " + places[0].WithoutColumn()
	}
	return "the function " + english.Shorten(strings.Join(strings.Fields(source), " "), 40)
}

// symbol returns a symbol's twin. One that Symbol.for has made is made again in the new runtime. Any other works in both.
func (c *Carrier) symbol(old *goja.Symbol) *goja.Symbol {
	if twin := c.symbols[old]; twin != nil {
		return twin
	}
	if name := c.old.heap.callSymbol("keyFor", old); goja.IsString(name) {
		if registered, ok := c.next.heap.callSymbol("for", name).(*goja.Symbol); ok {
			return registered
		}
	}
	return old
}

func (h *Heap) callSymbol(function string, argument goja.Value) goja.Value {
	call, _ := goja.AssertFunction(h.vm.Get("Symbol").ToObject(h.vm).Get(function))
	result, _ := call(goja.Undefined(), argument) // neither fails on a symbol or a text
	return result
}
