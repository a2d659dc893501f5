package mirror

import (
	"fmt"
	"reflect"
	"slices"
	"time"

	"github.com/dop251/goja"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
)

// What is shown of one value. The script itself keeps all of it.
const (
	mostDepth = 64
	mostParts = 250_000
	mostText  = 1 << 20
	// Past this many objects, one that comes again is not shown again. A web of
	// objects has endless paths, even if none of them is a cycle.
	mostUntracked = 1000
)

// Export returns v as plain data. It shares with like, an earlier export, all that
// is still the same, so it allocates next to nothing when nothing has changed.
func (m *Mirror) Export(v goja.Value, like inspect.Value) inspect.Value {
	m.objects, m.room = 0, mostParts
	exported, _ := m.export(v, like)
	clear(m.visited)
	return exported
}

// export also reports whether the result is like itself.
func (m *Mirror) export(v goja.Value, like inspect.Value) (inspect.Value, bool) {
	m.room--
	object := Bare(v)
	switch {
	case object == nil:
		return prefer(like, m.primitive(v))
	case slices.Contains(m.ancestors, object):
		return prefer(like, inspect.OfText("[Circular]"))
	case len(m.ancestors) == mostDepth:
		return prefer(like, inspect.OfText("[Too deep]"))
	case m.visited[object]:
		return prefer(like, inspect.OfText("[Shown above]"))
	}
	if m.objects++; m.objects > mostUntracked {
		m.visited[object] = true
	}
	m.ancestors = append(m.ancestors, object)
	exported, same := m.exportObject(object, like)
	m.ancestors = m.ancestors[:len(m.ancestors)-1]
	return exported, same
}

func prefer(like, fresh inspect.Value) (inspect.Value, bool) {
	if fresh.Equal(like) {
		return like, true
	}
	return fresh, false
}

func (m *Mirror) primitive(v goja.Value) inspect.Value {
	if text, ok := v.(goja.String); ok {
		if text.Length() > mostText {
			return inspect.OfText(fmt.Sprintf("[Text of %d characters]", text.Length()))
		}
		return inspect.OfText(text.String())
	}
	switch _, revoked := v.(*goja.Object); {
	case Absent(v) || revoked:
		return inspect.Value{}
	case goja.IsNumber(v):
		number := inspect.OfNumber(v.ToFloat())
		if e := number.Entity(); e != 0 && m.alive(e) {
			return inspect.OfEntity(ecs.Entity(v.ToInteger()))
		}
		return number
	case v.ExportType().Kind() == reflect.Bool:
		return inspect.OfBool(v.ToBoolean())
	}
	return inspect.OfText(v.String())
}

func (m *Mirror) exportObject(object *goja.Object, like inspect.Value) (inspect.Value, bool) {
	switch t := object.ExportType(); {
	case t == objectType || t == nil:
		return m.exportFields(object, like)
	case t == mapType:
		return m.exportCollection(m.maps, object, like)
	case t == listType && object.ClassName() != "Array":
		return m.exportCollection(m.sets, object, like)
	case t.Kind() == reflect.Slice || object.ClassName() == "Array":
		return m.exportItems(object, like)
	case t.Kind() == reflect.Func:
		return prefer(like, inspect.OfText("[Function]"))
	case t.Implements(valuerType):
		return prefer(like, object.Export().(Valuer).Value())
	case t == reflect.TypeFor[time.Time]():
		if date, valid := object.Export().(time.Time); valid {
			return prefer(like, inspect.OfText(date.UTC().Format(time.RFC3339Nano)))
		}
	}
	return m.exportFields(object, like)
}

func (m *Mirror) exportFields(object *goja.Object, like inspect.Value) (inspect.Value, bool) {
	var names []string
	sameNames := hasKeys(object, like)
	count := like.Len()
	if !sameNames {
		m.quietly(func() { names = object.Keys() })
		count = len(names)
		sameNames = like.Kind() == inspect.Object && slices.Equal(names, namesOf(like))
	}
	items, same := m.exportParts(count, like, sameNames, func(i int) goja.Value {
		if names != nil {
			return object.Get(names[i])
		}
		name, _ := like.Item(i)
		return object.Get(name)
	})
	if same {
		return like, true
	}
	if names == nil && count > 0 {
		names = namesOf(like)
	}
	return inspect.OfObject(names[:len(items)], items), false
}

func namesOf(v inspect.Value) []string {
	names := make([]string, v.Len())
	for i := range names {
		names[i], _ = v.Item(i)
	}
	return names
}

func (m *Mirror) exportItems(list *goja.Object, like inspect.Value) (inspect.Value, bool) {
	count := 0
	m.quietly(func() {
		if length := list.Get("length"); length != nil {
			count = int(length.ToInteger())
		}
	})
	alike := like.Kind() == inspect.List && like.Len() == count
	items, same := m.exportParts(count, like, alike, func(i int) goja.Value { return list.GetIdx(int64(i)) })
	if same {
		return like, true
	}
	return inspect.OfList(items), false
}

// exportParts exports as many of count parts as there is room for. While they are
// the same as those of like it collects nothing, and if all are it says so.
func (m *Mirror) exportParts(count int, like inspect.Value, alike bool, get func(int) goja.Value) (items []inspect.Value, same bool) {
	same = alike
	for i := 0; i < count; i++ {
		var part goja.Value
		var old, item inspect.Value
		var kept bool
		if i < like.Len() {
			_, old = like.Item(i)
		}
		switch {
		case m.room <= 0:
			item, count = inspect.OfText(fmt.Sprintf("[%d more]", count-i)), i+1
		case m.quietly(func() { part = get(i) }):
			item, kept = m.export(part, old)
		default:
			item, kept = prefer(old, inspect.OfText("[Getter]"))
		}
		if same && kept {
			continue
		}
		if items == nil {
			items = make([]inspect.Value, i, min(count, i+max(m.room, 0)+2))
			for earlier := range items {
				_, items[earlier] = like.Item(earlier)
			}
		}
		items, same = append(items, item), false
	}
	return items, same
}

func (m *Mirror) exportCollection(kind collection, object *goja.Object, like inspect.Value) (inspect.Value, bool) {
	var entries []any
	// Neither forEach nor its callback is script code, so this cannot fail halfway.
	_, _ = kind.forEach(object, m.vm.ToValue(func(call goja.FunctionCall) goja.Value {
		if entry := call.Argument(0); len(entries) <= m.room {
			if kind.field == m.maps.field {
				entry = m.vm.NewArray(call.Argument(1), entry)
			}
			entries = append(entries, entry)
		}
		return goja.Undefined()
	}))
	old, _ := like.Field(kind.field)
	list, same := m.exportItems(m.vm.NewArray(entries...), old)
	if same && like.Len() == 1 {
		return like, true
	}
	return inspect.OfObject([]string{kind.field}, []inspect.Value{list}), false
}
