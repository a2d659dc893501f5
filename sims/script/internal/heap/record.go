package heap

import (
	"bytes"
	"reflect"
	"slices"

	"github.com/dop251/goja"

	"github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/bundle"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/peek"
)

// A record is the state of one object. It never changes once an image has it, apart from holders.
type record struct {
	object     *goja.Object
	kind       peek.Kind
	prototype  *goja.Object
	extensible bool
	properties []property
	// items depends on the kind. It holds the elements of an array with nil for a hole, the
	// keys and values of a Map in turn, the variables that a function captures, and so on.
	items []goja.Value
	// length is that of an array, and bytes are those of an ArrayBuffer.
	length int64
	bytes  []byte

	closure closure
	// captured names the items of a function.
	captured []string
	// restoreHost is set for an object that Go implements and that can change.
	restoreHost func()

	holders int
}

// A closure says how to reach the variables that a function captures.
type closure struct {
	program  *bundle.Instance
	function *bundle.Function
}

type property struct {
	key
	flags peek.Flags
	// value is nil for a property that has accessors.
	value     goja.Value
	accessors *accessors
}

type accessors struct{ getter, setter goja.Value }

// plain is the flags of a property as assignment makes it.
var plain = peek.Flags{Writable: true, Enumerable: true, Configurable: true}

// A key is a symbol or, if that is nil, a name.
type key struct {
	name   string
	symbol *goja.Symbol
}

func (p property) equal(other property) bool {
	if p.accessors != nil && other.accessors != nil && *p.accessors != *other.accessors {
		return false
	}
	return p.key == other.key && p.flags == other.flags && Same(p.value, other.value)
}

func (r *record) equal(other *record) bool {
	return r.restoreHost == nil && r.kind == other.kind && r.prototype == other.prototype && r.extensible == other.extensible &&
		r.length == other.length && bytes.Equal(r.bytes, other.bytes) &&
		slices.EqualFunc(r.properties, other.properties, property.equal) && sameValues(r.items, other.items)
}

func sameValues(a, b []goja.Value) bool { return slices.EqualFunc(a, b, Same) }

// maxComparedText keeps a comparison from joining the parts of a huge string, which goja otherwise never does.
const maxComparedText = 1 << 20

// Same reports whether two values, either of which may be nil, are surely the same.
func Same(a, b goja.Value) bool {
	if a == nil || b == nil {
		return a == nil && b == nil
	}
	if isHugeText(a) || isHugeText(b) {
		return reflect.TypeOf(a).Kind() == reflect.Pointer && a == b
	}
	return a.SameAs(b)
}

func isHugeText(v goja.Value) bool {
	text, ok := v.(goja.String)
	return ok && text.Length() > maxComparedText
}

// eachValue visits all that the object refers to.
func (r *record) eachValue(visit func(goja.Value)) {
	visit(r.prototype)
	for _, p := range r.properties {
		visit(p.value)
		if p.accessors != nil {
			visit(p.accessors.getter)
			visit(p.accessors.setter)
		}
	}
	for _, item := range r.items {
		visit(item)
	}
}

// The sizes of a record's parts in bytes, roughly. recordSize includes the object itself,
// which the record keeps alive after the script has let go of it.
const (
	pointerSize  = 8
	recordSize   = 500
	propertySize = 56
	itemSize     = 24
)

func (r *record) size() int {
	return recordSize + propertySize*len(r.properties) + itemSize*len(r.items) + len(r.bytes)
}
