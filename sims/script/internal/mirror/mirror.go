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
	"github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/peek"
)

// A Mirror serves one runtime.
type Mirror struct {
	vm        *goja.Runtime
	callDepth int
	alive     func(ecs.Entity) bool

	// These are looked up before the script runs, since it may replace them.
	collections peek.Collections
	dates       goja.Value
	sourceOf    goja.Callable
	ofObject    map[string]goja.Callable

	// classes has the name of the class for each prototype that has been met, and functions each function's placeholder.
	classes   map[*goja.Object]string
	functions map[*goja.Object]value.Value

	// exporter is kept here so that one export after another allocates nothing.
	exporter exporter
}

// A Valuer is a Go object in the runtime that knows its own plain value.
type Valuer interface{ Value() value.Value }

// New returns the mirror of a runtime whose calls may nest that deep. A number
// that is the id of a living entity shows as that entity.
func New(vm *goja.Runtime, callDepth int, alive func(ecs.Entity) bool) *Mirror {
	vm.SetMaxCallStackSize(callDepth)
	m := &Mirror{
		vm: vm, callDepth: callDepth, alive: alive, collections: peek.NewCollections(vm), dates: vm.Get("Date"),
		ofObject: map[string]goja.Callable{}, classes: map[*goja.Object]string{}, functions: map[*goja.Object]value.Value{},
	}
	m.sourceOf, _ = goja.AssertFunction(Bare(m.dates).Prototype().Get("toString"))
	for _, name := range []string{"getOwnPropertyDescriptors", "defineProperties", "isFrozen", "freeze"} {
		m.ofObject[name], _ = goja.AssertFunction(Bare(vm.Get("Object")).Get(name))
	}
	m.exporter = exporter{Mirror: m, done: map[*goja.Object]exported{}, listings: map[*goja.Object]*goja.Object{}}
	return m
}

// maxCached bounds the caches for a script that makes new prototypes or functions without end.
const maxCached = 1000

// ClassOf returns the name of an object's class, or "" for what a literal makes.
func (m *Mirror) ClassOf(object *goja.Object) string {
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
	if len(m.classes) == maxCached {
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
// and a placeholder with a checksum stands for what is left out. A part is a number, an object and so on.
const (
	maxDepth = 1000
	maxText  = 1 << 20
	// A text beyond maxReadText gets no checksum. goja keeps it in pieces, and joining those could take all memory.
	maxReadText = 1 << 26
	// maxListParts is for one list with all that is in it. It allows a grid of 2048 by 2048.
	maxListParts = 4_200_000
	// maxParts is for the whole value. It leaves room for the fields beside a list that was cut.
	maxParts = 3 * maxListParts
	// An object of up to fewParts is written out in every place that shares it. So are
	// larger ones, for as long as that adds no more than maxRepeatedParts.
	fewParts         = 100
	maxRepeatedParts = 100_000

	// An array with more holes than this is shown by its indices.
	maxHoles = 250_000
)
