package mirror

import (
	"fmt"
	"hash/crc32"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/dop251/goja"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/peek"
)

// This file says how one JavaScript value looks as plain data, without going into its items.

// A container is an object whose plain value is a list or an object.
type container struct {
	source *goja.Object
	isList bool
	class  string
	count  int
	// names is nil for a list.
	names []string
	// noGetters lets item skip withoutScript, which is most of the cost of reading a number.
	noGetters bool
	// hasPrivate is set if the last name is privateField.
	hasPrivate bool
}

// privateField stands for an object's #private fields, which cannot be read. Without it, the object would seem never to change.
const privateField = "#private"

// unreadable returns the placeholder for an item that [Mirror.item] cannot get.
func (c *container) unreadable(i int) value.Value {
	if c.hasPrivate && i == c.count-1 {
		return hidden
	}
	return getter
}

// item returns a container's i'th item, or false if it cannot be read.
func (m *Mirror) item(c *container, i int) (item goja.Value, ok bool) {
	switch {
	case c.noGetters:
		return c.source.GetIdx(int64(i)), true
	case c.hasPrivate && i == c.count-1:
	case c.isList:
		ok = m.withoutScript(func() { item = c.source.GetIdx(int64(i)) })
	default:
		ok = m.withoutScript(func() { item = c.source.Get(c.names[i]) })
	}
	return item, ok
}

var getter, hidden = value.OfUnseen("Getter"), value.OfUnseen("Hidden")

// unseen names the kinds of object whose state goja keeps to itself.
var unseen = map[peek.Kind]string{peek.Generator: "Generator", peek.Iterator: "Iterator", peek.WeakCollection: "Weak collection"}

// open returns an object as a container or, if that has no source, as a single value.
// previous is what an earlier export gave for its place, and only saves work.
func (x *exporter) open(object *goja.Object, previous value.Value) (container, value.Value) {
	var single value.Value
	switch t, kind := object.ExportType(), peek.Into(object).Kind(); {
	case kind == peek.Ordinary, object == x.statics:
		return x.fieldsOf(object, previous), single
	case kind == peek.Map, kind == peek.Set:
		return x.fieldsOf(x.listingOf(object), previous), single
	case kind == peek.ArrayBuffer:
		single = bytesOf(object)
	case kind == peek.BufferView && t.Kind() != reflect.Slice: // a DataView
		single = bytesOf(Bare(x.Field(object, "buffer")))
	case kind == peek.BufferView, object.ClassName() == "Array":
		return x.itemsOf(object, previous), single
	case unseen[kind] != "":
		single = value.OfUnseen(unseen[kind])
	case t != nil && t.Kind() == reflect.Func:
		single = x.function(object)
	case t != nil && t.Implements(valuerType):
		single = object.Export().(Valuer).Value()
	default:
		date, valid := dateOf(object)
		if !valid {
			return x.fieldsOf(object, previous), single
		}
		single = value.OfText(formatDate(date)).WithOrigin(value.Date)
	}
	return container{}, single
}

func dateOf(object *goja.Object) (date time.Time, valid bool) {
	if object.ExportType() == dateType {
		date, valid = object.Export().(time.Time)
	}
	return date, valid
}

func formatDate(date time.Time) string { return date.UTC().Format(time.RFC3339Nano) }

func bytesOf(buffer *goja.Object) value.Value {
	if buffer == nil || peek.Into(buffer).Kind() != peek.ArrayBuffer { // a subclass hides it
		return getter
	}
	data := buffer.Export().(goja.ArrayBuffer).Bytes()
	return value.OfPlaceholder(fmt.Sprintf("%d bytes", len(data)), uint64(crc32.ChecksumIEEE(data)))
}

// function tells functions apart by their name and their text.
func (m *Mirror) function(function *goja.Object) value.Value {
	if known, ok := m.functions[function]; ok {
		return known
	}
	label, sum := "Function", value.Hash(0)
	// goja names the host's functions after Go's symbols, which differ from build to build.
	if name := m.Field(function, "name"); name != nil && goja.IsString(name) && !strings.Contains(name.String(), "/") {
		label = strings.TrimSpace(label + " " + name.String())
		if source, err := m.sourceOf(function); err == nil {
			sum.Text(source.String())
		}
	}
	if len(m.functions) == maxCached {
		clear(m.functions)
	}
	m.functions[function] = value.OfPlaceholder(label, uint64(sum))
	return m.functions[function]
}

// listingOf is [Mirror.listing], but gives the same object for as long as an export lasts.
func (x *exporter) listingOf(collection *goja.Object) *goja.Object {
	if x.listings[collection] == nil {
		x.listings[collection] = x.listing(collection)
	}
	return x.listings[collection]
}

func (x *exporter) fieldsOf(object *goja.Object, previous value.Value) container {
	c := container{source: object, names: previous.Names()}
	if object != x.statics {
		c.class = x.ClassOf(object)
	}
	if !hasNames(object, previous) {
		c.names = nil
		x.withoutScript(func() { c.names = object.Keys() })
	}
	if inside := peek.Into(object); (inside.Kind() == peek.Ordinary || object == x.statics) && inside.HasPrivateFields() {
		c.names, c.hasPrivate = append(slices.Clip(c.names), privateField), true
	}
	c.count = len(c.names)
	return c
}

// hasNames reports whether an ordinary object has just the fields of v, in the same
// order. It is asked of every object after every system, and unlike Keys it allocates nothing.
func hasNames(object *goja.Object, v value.Value) bool {
	inside := peek.Into(object)
	if inside.Kind() != peek.Ordinary || v.Kind() != value.Object {
		return false
	}
	names := inside.Names()
	for i := range min(names.Len(), v.Len()) {
		if name, _ := v.Item(i); name != names.At(i) {
			return false
		}
	}
	return names.Len() == v.Len()
}

func (x *exporter) itemsOf(list *goja.Object, previous value.Value) container {
	c := container{source: list, isList: true, class: x.ClassOf(list), count: x.lengthOf(list), noGetters: hasNoGetters(list)}
	if isMostlyHoles(list, c.count) {
		c = x.fieldsOf(list, previous)
		c.class = "Array"
	}
	return c
}

func (m *Mirror) lengthOf(list *goja.Object) int {
	if length := m.Field(list, "length"); length != nil {
		return int(length.ToInteger())
	}
	return 0
}

// isMostlyHoles finds an array that is better shown by its indices, such as one that is indexed by entity.
func isMostlyHoles(list *goja.Object, length int) bool {
	if length <= maxHoles {
		return false
	}
	inside := peek.Into(list)
	if inside.Kind() == peek.Array {
		count, _ := inside.Elements()
		return length-count > maxHoles
	}
	return inside.Kind() == peek.SparseArray
}

func hasNoGetters(list *goja.Object) bool {
	inside := peek.Into(list)
	if inside.Kind() == peek.Array {
		_, plain := inside.Elements()
		return plain
	}
	return inside.Kind() == peek.BufferView
}

func (m *Mirror) primitive(v goja.Value) value.Value {
	if v == nil || goja.IsUndefined(v) {
		return value.Value{}.WithOrigin(value.Undefined)
	}
	if goja.IsNumber(v) {
		number := value.OfNumber(v.ToFloat())
		if e := number.Entity(); e != 0 && m.alive(e) {
			return value.OfEntity(e)
		}
		return number
	}
	switch v := v.(type) {
	case goja.String:
		return textOf(v)
	case *goja.Symbol:
		return value.OfPlaceholder("Symbol "+v.String(), 0)
	case *goja.Object: // a proxy that has been revoked
		return value.Value{}
	}
	switch {
	case goja.IsNull(v):
		return value.Value{}
	case goja.IsBigInt(v):
		return value.OfText(v.String()).WithOrigin(value.BigInt)
	}
	return value.OfBool(v.ToBoolean())
}

func textOf(text goja.String) value.Value {
	if text.Length() <= maxText {
		return value.OfText(text.String())
	}
	label := fmt.Sprintf("Text of %d characters", text.Length())
	if text.Length() > maxReadText {
		return value.OfUnseen(label)
	}
	var sum value.Hash
	sum.Text(text.String())
	return value.OfPlaceholder(label, uint64(sum))
}
