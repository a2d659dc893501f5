// Package mirror turns JavaScript values into the engine's plain values and back.
//
// The debugger looks at a script's data between any two systems, and looking must
// change nothing. So nothing here runs a line of the script, not even a getter.
package mirror

import (
	"reflect"
	"time"

	"github.com/dop251/goja"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
)

// A Mirror serves one runtime.
type Mirror struct {
	vm        *goja.Runtime
	callDepth int
	alive     func(ecs.Entity) bool
	maps      collection
	sets      collection

	dates goja.Value
	// classes has the name of the class for each prototype that has been met.
	classes map[*goja.Object]string

	// Prototype, if set, returns that of the class with some name, or nil. Imported objects then get it.
	Prototype func(class string) *goja.Object

	// exporter is kept here so that one export after another allocates nothing.
	exporter exporter
}

// A collection is Map or Set. As plain data it is an object with one field, a list.
type collection struct {
	field               string
	constructor         goja.Value
	forEach, clear, add goja.Callable
}

// A Valuer is a Go object in the runtime that knows its own plain value.
type Valuer interface{ Value() value.Value }

// New returns the mirror of a runtime whose calls may nest that deep. A number
// that is the id of a living entity shows as that entity.
func New(vm *goja.Runtime, callDepth int, alive func(ecs.Entity) bool) *Mirror {
	vm.SetMaxCallStackSize(callDepth)
	describe := func(field, global, add string) collection {
		constructor := vm.Get(global).ToObject(vm)
		method := func(name string) goja.Callable {
			function, _ := goja.AssertFunction(constructor.Get("prototype").ToObject(vm).Get(name))
			return function
		}
		return collection{field, constructor, method("forEach"), method("clear"), method(add)}
	}
	m := &Mirror{
		vm: vm, callDepth: callDepth, alive: alive, classes: map[*goja.Object]string{},
		maps: describe("$map", "Map", "set"), sets: describe("$set", "Set", "add"), dates: vm.Get("Date"),
	}
	m.exporter = exporter{Mirror: m, visited: map[*goja.Object]bool{}}
	return m
}

// entries returns the keys and values of a Map or a Set. A Set's values are its keys.
func (m *Mirror) entries(kind collection, object *goja.Object) (entries [][2]goja.Value) {
	// Neither forEach nor its callback is script code, so this cannot fail halfway.
	_, _ = kind.forEach(object, m.vm.ToValue(func(call goja.FunctionCall) goja.Value {
		entries = append(entries, [2]goja.Value{call.Argument(1), call.Argument(0)})
		return goja.Undefined()
	}))
	return entries
}

// maxClasses bounds the cache for a script that makes new prototypes without end.
const maxClasses = 1000

// classOf returns the name of an object's class, or "" for what a literal makes.
func (m *Mirror) classOf(object *goja.Object) string {
	prototype := Bare(object.Prototype())
	if prototype == nil {
		return ""
	}
	name, known := m.classes[prototype]
	if known {
		return name
	}
	m.withoutScript(func() {
		if constructor := Bare(prototype.Get("constructor")); constructor != nil && goja.IsString(constructor.Get("name")) {
			name = constructor.Get("name").String()
		}
	})
	switch name {
	case "Object", "Array":
		name = ""
	case "":
		name = "(anonymous)"
	}
	if len(m.classes) == maxClasses {
		clear(m.classes)
	}
	m.classes[prototype] = name
	return name
}

// withoutScript calls access, and reports whether that finished without running script code.
// It leaves no room on the call stack, so a getter or setter fails before its first instruction.
func (m *Mirror) withoutScript(access func()) (ok bool) {
	m.vm.SetMaxCallStackSize(-1)
	defer func() {
		m.vm.SetMaxCallStackSize(m.callDepth)
		if thrown := recover(); thrown != nil {
			if _, refused := thrown.(*goja.StackOverflowError); !refused {
				panic(thrown)
			}
		}
	}()
	return m.vm.Try(access) == nil
}

// Field returns an object's field, or nil if it is missing or has a getter.
func (m *Mirror) Field(object *goja.Object, name string) (field goja.Value) {
	m.withoutScript(func() { field = object.Get(name) })
	return field
}

var (
	proxyType  = reflect.TypeFor[goja.Proxy]()
	objectType = reflect.TypeFor[map[string]any]()
	mapType    = reflect.TypeFor[[][2]any]()
	listType   = reflect.TypeFor[[]any]()
	dateType   = reflect.TypeFor[time.Time]()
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

// These limits say how much of one value is shown. The script itself keeps all of it,
// and a placeholder stands for what is left out. A part is a number, an object and so on.
const (
	maxDepth = 64
	maxText  = 1 << 20
	// maxListParts is for one list with all that is in it. It allows a grid of 2048 by 2048.
	maxListParts = 4_200_000
	// maxParts is for the whole value. It leaves room for the fields beside a list that was cut.
	maxParts = 3 * maxListParts
	// After this many objects, one that comes again is not shown again. A web of
	// objects has endless paths, even if none of them is a cycle.
	maxUntracked = 1000

	// An array with more holes than this is shown by its indices.
	maxHoles = 250_000
)
