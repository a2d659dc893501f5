package heap

import (
	"errors"
	"fmt"
	"reflect"

	"github.com/dop251/goja"

	"github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/bundle"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/peek"
)

// unreadable names the kinds of object whose state goja keeps to itself.
var unreadable = map[peek.Kind]error{
	peek.Unknown:        errors.New("an object of a kind that cannot be saved"),
	peek.Generator:      errors.New("a generator"),
	peek.Iterator:       errors.New("an iterator"),
	peek.WeakCollection: errors.New("a WeakMap or a WeakSet"),
	peek.BoundFunction:  errors.New("a function made with bind"),
}

// read fills r with an object's state, and reuses r's slices. earlier is a record of the same object, or nil.
func (h *Heap) read(object *goja.Object, earlier, r *record) (err error) {
	inside := peek.Into(object)
	*r = record{object: object, kind: inside.Kind(), properties: r.properties[:0], items: r.items[:0]}
	switch {
	case unreadable[r.kind] != nil:
		return unreadable[r.kind]
	case r.kind == peek.Dynamic:
		holds, restore, err := h.saveHost(object)
		r.items, r.restoreHost = append(r.items, holds...), restore
		return err
	case inside.HasPrivateFields():
		return errors.New("an object with #private fields")
	case r.kind == peek.Proxy:
		readProxy(r)
		return nil
	case r.kind == peek.NativeFunction && inside.Names().Len() <= 2: // it has only a name and a length
		return checkNative(object, inside)
	}
	r.prototype, r.extensible = object.Prototype(), inside.Extensible()
	if err := h.readProperties(inside, earlier, r); err != nil {
		return err
	}
	return h.readItems(earlier, r)
}

func readProxy(r *record) {
	proxy := r.object.Export().(goja.Proxy)
	r.items = append(r.items, proxy.Target())
	if proxy.Handler() != nil && !IsWatcher(r.object) {
		r.items = append(r.items, proxy.Handler())
	}
}

// IsWatcher reports whether an object is a proxy whose handler is written in Go, and so belongs to the host.
func IsWatcher(object *goja.Object) bool {
	if object == nil || peek.Into(object).Kind() != peek.Proxy {
		return false
	}
	handler := object.Export().(goja.Proxy).Handler()
	return handler != nil && handler.ExportType() == reflect.TypeFor[*goja.ProxyTrapConfig]()
}

// checkNative refuses the built-in functions that have state, which are those without
// a name: they settle a promise or revoke a proxy.
func checkNative(function *goja.Object, inside peek.Object) error {
	if !inside.Extensible() { // the getter of Function.prototype.caller, which only throws
		return nil
	}
	if name := function.Get("name"); name == nil || name.String() == "" {
		return errors.New("the callback of a promise")
	}
	return nil
}

func (h *Heap) readProperties(inside peek.Object, earlier, r *record) error {
	names := inside.Names()
	if r.kind == peek.Array || r.kind == peek.SparseArray {
		r.length = r.object.Get("length").ToInteger()
	}
	switch r.kind {
	case peek.Ordinary:
		if !inside.HasSymbols() && inside.HasOnlyPlainProperties() {
			return readPlainProperties(names, r)
		}
	case peek.Array:
		if count, allPlain := inside.Elements(); allPlain && r.extensible && !inside.HasSymbols() {
			for i := range count {
				r.items = append(r.items, r.object.GetIdx(int64(i)))
			}
			return h.describeNames(inside, r)
		}
	case peek.Function: // once it has been read, none of its properties is lazy
		if earlier != nil && !inside.HasSymbols() {
			return h.describeNames(inside, r)
		}
	case peek.BufferView: // listing all keys would list every index
		if inside.HasSymbols() {
			return unreadable[peek.Unknown]
		}
		return h.describeNames(inside, r)
	}
	return h.describeAll(inside, r)
}

func readPlainProperties(names peek.Names, r *record) error {
	for i := range names.Len() {
		name := names.At(i)
		value := r.object.Get(name)
		if value == nil {
			return errOddName
		}
		r.properties = append(r.properties, property{key: key{name: name}, flags: plain, value: value})
	}
	return nil
}

// errOddName is for a name with half of a surrogate pair, which a Go string cannot hold.
var errOddName = errors.New("an object with a key that is not valid Unicode")

func (h *Heap) describeNames(inside peek.Object, r *record) error {
	names := inside.Names()
	for i := range names.Len() {
		if err := h.describe(inside, key{name: names.At(i)}, r); err != nil {
			return err
		}
	}
	return nil
}

// lazyProperties are made when they are first asked for, which changes the order of the keys.
var lazyProperties = map[peek.Kind]string{peek.Function: "prototype", peek.Exotic: "stack"}

func (h *Heap) describeAll(inside peek.Object, r *record) error {
	if name, ok := lazyProperties[r.kind]; ok {
		if _, err := h.builtins.describe(goja.Undefined(), r.object, h.vm.ToValue(name)); err != nil {
			return err
		}
	}
	listed, err := h.builtins.ownKeys(goja.Undefined(), r.object)
	if err != nil {
		return err
	}
	keys := listed.(*goja.Object)
	for i := range keys.Get("length").ToInteger() {
		var k key
		if symbol, ok := keys.GetIdx(i).(*goja.Symbol); ok {
			k.symbol = symbol
		} else {
			k.name = keys.GetIdx(i).String()
		}
		if err := h.describe(inside, k, r); err != nil {
			return err
		}
	}
	return nil
}

// describe adds a property with its attributes, without calling a getter.
func (h *Heap) describe(inside peek.Object, k key, r *record) error {
	if k.name == "length" && (r.kind == peek.Array || r.kind == peek.SparseArray) {
		return nil
	}
	if flags, ok := inside.Flags(k.name); ok && k.symbol == nil {
		r.properties = append(r.properties, property{key: k, flags: flags, value: r.object.Get(k.name)})
		return nil
	}
	var asked goja.Value = k.symbol
	if k.symbol == nil {
		asked = h.vm.ToValue(k.name)
	}
	found, err := h.builtins.describe(goja.Undefined(), r.object, asked)
	descriptor, ok := found.(*goja.Object)
	if err != nil || !ok {
		return errOddName
	}
	_ = descriptor.SetPrototype(nil) // the script may have added a get or a value to Object.prototype
	p := property{key: k, value: descriptor.Get("value")}
	p.flags = peek.Flags{Enumerable: descriptor.Get("enumerable").ToBoolean(), Configurable: descriptor.Get("configurable").ToBoolean()}
	if p.value == nil {
		p.accessors = &accessors{descriptor.Get("get"), descriptor.Get("set")}
	} else {
		p.flags.Writable = descriptor.Get("writable").ToBoolean()
	}
	r.properties = append(r.properties, p)
	return nil
}

// readItems reads what an object holds besides its properties.
func (h *Heap) readItems(earlier, r *record) error {
	collect := func(v goja.Value, err error) error {
		r.items = append(r.items, v)
		return err
	}
	switch r.kind {
	case peek.Map, peek.Set:
		for _, entry := range h.builtins.collections.Entries(r.object) {
			r.items = append(r.items, entry.Key, entry.Value)
		}
	case peek.Date:
		return collect(h.builtins.getTime(r.object))
	case peek.ArrayBuffer:
		r.bytes = r.object.Export().(goja.ArrayBuffer).Bytes()
	case peek.BufferView:
		if buffer, err := h.builtins.typedBuffer(r.object); err == nil {
			return collect(buffer, nil)
		}
		return collect(h.builtins.viewBuffer(r.object))
	case peek.Promise:
		promise := r.object.Export().(*goja.Promise)
		if promise.State() == goja.PromiseStatePending {
			return errors.New("a promise that has not settled")
		}
		return collect(promise.Result(), nil)
	case peek.Function:
		return h.readCaptured(earlier, r)
	}
	return nil
}

func (h *Heap) readCaptured(earlier, r *record) error {
	if earlier != nil {
		r.closure = earlier.closure
	} else {
		r.closure = h.closureOf(r.object)
	}
	function := r.closure.function
	switch {
	case function == nil:
		return errors.New("a function that was made from text, by eval or Function")
	case function.Access == bundle.Stateless:
		return nil
	case function.Access == bundle.Probed:
		err := r.closure.program.VisitCaptured(r.object, function, func(name string, v goja.Value) goja.Value {
			r.items, r.captured = append(r.items, v), append(r.captured, name)
			return v
		})
		if err == nil {
			return nil
		}
	}
	return fmt.Errorf("the function or class at %s:%d, which uses the local variable %s in a way that cannot be saved",
		function.Source.File, function.Source.Line, function.Captured)
}

// closureOf finds a function in the programs by its source text.
func (h *Heap) closureOf(function *goja.Object) (found closure) {
	source := h.SourceOf(function)
	for _, program := range h.programs {
		described := program.Function(source)
		switch {
		case described == nil:
		case found.function == nil:
			found = closure{program, described}
		case described.Access != bundle.Stateless || found.function.Access != bundle.Stateless:
			// Two programs have this text, and a probe of the wrong one would run the function.
			sealed := *found.function
			if described.Access != bundle.Stateless {
				sealed = *described
			}
			sealed.Access = bundle.Sealed
			found.function = &sealed
		}
	}
	return found
}

// SourceOf returns the text of a function, or "" for any other value.
func (h *Heap) SourceOf(function goja.Value) string {
	source, err := h.builtins.sourceOf(function)
	if err != nil {
		return ""
	}
	return source.String()
}
