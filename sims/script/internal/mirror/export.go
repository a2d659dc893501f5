package mirror

import (
	"fmt"
	"reflect"
	"slices"
	"time"

	"github.com/dop251/goja"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/peek"
)

// An exporter holds the state of one export. Each of its methods takes previous, which
// is what an earlier export gave for the same place, and reports whether it has returned just that.
type exporter struct {
	*Mirror
	ancestors      []*goja.Object
	visited        map[*goja.Object]bool
	objects, parts int
}

// Export returns v as plain data. It shares with previous, an earlier export, all that
// is still the same, so it allocates next to nothing when nothing has changed.
func (m *Mirror) Export(v goja.Value, previous value.Value) value.Value {
	x := &m.exporter
	x.objects, x.parts = 0, 0
	defer clear(x.visited)
	exported, _ := x.export(v, previous)
	return exported
}

func (x *exporter) export(v goja.Value, previous value.Value) (value.Value, bool) {
	x.parts++
	object := Bare(v)
	switch {
	case object == nil:
		return reuse(previous, x.primitive(v))
	case slices.Contains(x.ancestors, object):
		return reuse(previous, placeholder("[Circular]"))
	case len(x.ancestors) == maxDepth:
		return reuse(previous, placeholder("[Too deep]"))
	case x.visited[object]:
		return reuse(previous, placeholder("[Shown above]"))
	case x.parts > maxParts:
		return reuse(previous, placeholder("[Too large]"))
	}
	x.objects++
	if x.objects > maxUntracked {
		x.visited[object] = true
	}
	x.ancestors = append(x.ancestors, object)
	exported, same := x.exportObject(object, previous)
	x.ancestors = x.ancestors[:len(x.ancestors)-1]
	return exported, same
}

// reuse returns previous if it is the same as fresh, and else fresh.
func reuse(previous, fresh value.Value) (value.Value, bool) {
	if fresh.Identical(previous) {
		return previous, true
	}
	return fresh, false
}

func placeholder(text string) value.Value {
	return value.OfText(text).WithOrigin(value.Placeholder)
}

func (x *exporter) primitive(v goja.Value) value.Value {
	if v == nil || goja.IsUndefined(v) {
		return value.Value{}.WithOrigin(value.Undefined)
	}
	if goja.IsNumber(v) {
		number := value.OfNumber(v.ToFloat())
		if e := number.Entity(); e != 0 && x.alive(e) {
			return value.OfEntity(e)
		}
		return number
	}
	switch v := v.(type) {
	case goja.String:
		if v.Length() > maxText {
			return placeholder(fmt.Sprintf("[Text of %d characters]", v.Length()))
		}
		return value.OfText(v.String())
	case *goja.Symbol:
		return placeholder(v.String())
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

func (x *exporter) exportObject(object *goja.Object, previous value.Value) (value.Value, bool) {
	switch t := object.ExportType(); {
	case t == objectType || t == nil:
	case t == mapType:
		return x.exportCollection(x.maps, object, previous)
	case t == listType && object.ClassName() != "Array":
		return x.exportCollection(x.sets, object, previous)
	case t.Kind() == reflect.Slice || object.ClassName() == "Array":
		return x.exportList(object, previous)
	case t.Kind() == reflect.Func:
		return reuse(previous, placeholder("[Function]"))
	case t.Implements(valuerType):
		return reuse(previous, object.Export().(Valuer).Value())
	case t == dateType:
		if date, valid := object.Export().(time.Time); valid {
			return reuse(previous, value.OfText(formatDate(date)).WithOrigin(value.Date))
		}
	}
	return x.exportFields(object, x.classOf(object), previous)
}

func formatDate(date time.Time) string { return date.UTC().Format(time.RFC3339Nano) }

func (x *exporter) exportFields(object *goja.Object, class string, previous value.Value) (value.Value, bool) {
	var names []string
	count, sameNames := previous.Len(), hasNames(object, previous)
	if !sameNames {
		x.withoutScript(func() { names = object.Keys() })
		count, sameNames = len(names), previous.Kind() == value.Object && slices.Equal(names, previous.Names())
	}
	items, same := x.exportItems(container{count: count, sameShape: sameNames && previous.Class() == class}, previous, func(i int) goja.Value {
		if names != nil {
			return object.Get(names[i])
		}
		name, _ := previous.Item(i)
		return object.Get(name)
	})
	if same {
		return previous, true
	}
	if names == nil && count > 0 {
		names = previous.Names()
	}
	return value.OfObject(names[:len(items)], items).WithClass(class), false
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

func (x *exporter) exportList(list *goja.Object, previous value.Value) (value.Value, bool) {
	class := x.classOf(list)
	c := container{isList: true, noGetters: hasNoGetters(list)}
	x.withoutScript(func() {
		if length := list.Get("length"); length != nil {
			c.count = int(length.ToInteger())
		}
	})
	if isMostlyHoles(list, c.count) {
		return x.exportFields(list, "Array", previous)
	}
	c.sameShape = previous.Kind() == value.List && previous.Class() == class
	items, same := x.exportItems(c, previous, func(i int) goja.Value { return list.GetIdx(int64(i)) })
	if same {
		return previous, true
	}
	return value.OfList(items).WithClass(class), false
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

// A container describes the list or object whose items are to be exported.
type container struct {
	count  int
	isList bool
	// sameShape is set if the previous export is of the same kind and class, and has the same names.
	sameShape bool
	// noGetters spares each item the guard against script code, which is most of the cost of a number.
	noGetters bool
}

// exportItems exports as many items as the limits allow. For as long as they are the same
// as those of previous it collects nothing, and if all are it returns only that fact.
func (x *exporter) exportItems(c container, previous value.Value, get func(int) goja.Value) (items []value.Value, same bool) {
	start, capacity := x.parts, min(c.count, maxListParts+1)
	same = c.sameShape
	for i := 0; i < c.count; i++ {
		var old, item value.Value
		var part goja.Value
		var kept bool
		if i < previous.Len() {
			old = previous.Index(i)
		}
		switch {
		case c.isList && (x.parts-start >= maxListParts || x.parts >= maxParts):
			item, kept = reuse(old, placeholder(fmt.Sprintf("[%d more]", c.count-i)))
			c.count = i + 1
		case c.noGetters:
			item, kept = x.export(get(i), old)
		case x.withoutScript(func() { part = get(i) }):
			item, kept = x.export(part, old)
		default:
			item, kept = reuse(old, placeholder("[Getter]"))
		}
		if same && kept && i < previous.Len() {
			continue
		}
		if items == nil {
			items = firstItems(previous, i, capacity)
		}
		items, same = append(items, item), false
	}
	if same && c.count < previous.Len() {
		return firstItems(previous, c.count, c.count), false
	}
	return items, same
}

func firstItems(v value.Value, count, capacity int) []value.Value {
	items := make([]value.Value, count, max(count, capacity))
	for i := range items {
		items[i] = v.Index(i)
	}
	return items
}

func (x *exporter) exportCollection(kind collection, object *goja.Object, previous value.Value) (value.Value, bool) {
	var items []any
	for _, entry := range x.entries(kind, object) {
		if kind.field == x.maps.field {
			items = append(items, x.vm.NewArray(entry[0], entry[1]))
		} else {
			items = append(items, entry[0])
		}
	}
	old, wasCollection := kind.listIn(previous)
	list, same := x.exportList(x.vm.NewArray(items...), old)
	if same && wasCollection {
		return previous, true
	}
	return value.OfObject([]string{kind.field}, []value.Value{list}), false
}

// listIn returns the entries of plain data that stands for this kind of collection.
func (c collection) listIn(v value.Value) (value.Value, bool) {
	if v.Kind() == value.Object && v.Len() == 1 {
		if name, list := v.Item(0); name == c.field && list.Kind() == value.List {
			return list, true
		}
	}
	return value.Value{}, false
}
