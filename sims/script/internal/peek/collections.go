package peek

import (
	"cmp"
	"slices"

	"github.com/dop251/goja"
)

// Collections reads and fills the Maps and Sets of one runtime, and runs no script code for that.
type Collections struct {
	vm      *goja.Runtime
	methods map[Kind]collectionMethods
}

type collectionMethods struct {
	constructor         goja.Value
	forEach, clear, add goja.Callable
}

// An Entry is a key with its value. A Set's values are its keys.
type Entry struct{ Key, Value goja.Value }

// NewCollections must be called before a script runs, since that may replace the methods.
func NewCollections(vm *goja.Runtime) Collections {
	find := func(global, add string) collectionMethods {
		constructor := vm.Get(global).ToObject(vm)
		method := func(name string) goja.Callable {
			function, _ := goja.AssertFunction(constructor.Get("prototype").ToObject(vm).Get(name))
			return function
		}
		return collectionMethods{constructor, method("forEach"), method("clear"), method(add)}
	}
	return Collections{vm, map[Kind]collectionMethods{Map: find("Map", "set"), Set: find("Set", "add")}}
}

// The methods below ignore errors, because a built-in method cannot fail on a real Map or Set.

// New returns an empty Map or Set.
func (c Collections) New(kind Kind) *goja.Object {
	made, _ := c.vm.New(c.methods[kind].constructor)
	return made
}

// Entries returns those of a Map or a Set, in order.
func (c Collections) Entries(collection *goja.Object) (entries []Entry) {
	_, _ = c.methods[Into(collection).Kind()].forEach(collection, c.vm.ToValue(func(call goja.FunctionCall) goja.Value {
		entries = append(entries, Entry{call.Argument(1), call.Argument(0)})
		return goja.Undefined()
	}))
	return entries
}

// Fill gives a Map or a Set just those entries.
func (c Collections) Fill(collection *goja.Object, entries []Entry) {
	methods := c.methods[Into(collection).Kind()]
	// Clearing would send an iterator that is under way back to the start.
	if !slices.EqualFunc(c.Entries(collection), entries, func(a, b Entry) bool { return b.Key != nil && a.Key.SameAs(b.Key) }) {
		_, _ = methods.clear(collection)
	}
	for _, entry := range entries {
		_, _ = methods.add(collection, cmp.Or(entry.Key, goja.Undefined()), cmp.Or(entry.Value, goja.Undefined()))
	}
}
