package heap

import "github.com/dop251/goja"

// builtins are the functions with which objects are read and written. They are looked
// up before the script runs, since it may replace them.
type builtins struct {
	ownKeys, describe, sourceOf goja.Callable
	getTime, setTime            goja.Callable
	typedBuffer, viewBuffer     goja.Callable
	maps, sets                  collection
}

// A collection has the methods of Map or of Set.
type collection struct{ forEach, clear, add goja.Callable }

func findBuiltins(vm *goja.Runtime) builtins {
	global := func(name string) *goja.Object { return vm.Get(name).ToObject(vm) }
	prototype := func(name string) *goja.Object { return global(name).Get("prototype").ToObject(vm) }
	method := func(of *goja.Object, name string) goja.Callable {
		function, _ := goja.AssertFunction(of.Get(name))
		return function
	}
	describe := method(global("Reflect"), "getOwnPropertyDescriptor")
	bufferGetter := func(of *goja.Object) goja.Callable {
		descriptor, _ := describe(goja.Undefined(), of, vm.ToValue("buffer"))
		return method(descriptor.ToObject(vm), "get")
	}
	maps, sets, dates := prototype("Map"), prototype("Set"), prototype("Date")
	return builtins{
		ownKeys: method(global("Reflect"), "ownKeys"), describe: describe, sourceOf: method(prototype("Function"), "toString"),
		getTime: method(dates, "getTime"), setTime: method(dates, "setTime"),
		typedBuffer: bufferGetter(prototype("Uint8Array").Prototype()), viewBuffer: bufferGetter(prototype("DataView")),
		maps: collection{method(maps, "forEach"), method(maps, "clear"), method(maps, "set")},
		sets: collection{method(sets, "forEach"), method(sets, "clear"), method(sets, "add")},
	}
}
