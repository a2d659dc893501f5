package mirror

import (
	"github.com/dop251/goja"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/peek"
)

// A glance shows this much of a value, which is more than fits beside a line of source.
const (
	glanceDepth = 2
	glanceItems = 8
)

var leftOut = value.OfUnseen("…")

// Glance returns the beginning of what some fields lead to, at a cost that does not grow with its
// depth. It reports false if the way leads through a getter, or to nothing.
func (m *Mirror) Glance(v goja.Value, fields []string) (value.Value, bool) {
	x := &m.exporter
	defer x.end()
	for i, name := range fields {
		holder := Bare(v)
		switch {
		case holder == nil:
			return value.Value{}, false
		case peek.Into(holder).Kind() == peek.Dynamic:
			return within(m.Export(v, value.Value{}), fields[i:])
		case !m.hasPlainItem(holder, name):
			return value.Value{}, false
		}
		v = holder.Get(name)
	}
	return x.glance(v, glanceDepth), true
}

func within(v value.Value, fields []string) (_ value.Value, found bool) {
	for _, name := range fields {
		if v, found = v.Field(name); !found {
			return v, false
		}
	}
	return v, true
}

func (x *exporter) glance(v goja.Value, depth int) value.Value {
	object := Bare(v)
	if object == nil {
		return x.primitive(v)
	}
	c, single := x.open(object, value.Value{})
	switch {
	case c.source == nil:
		return single
	case depth == 0:
		return leftOut
	case isMapOrSet(object):
		depth++ // for the list that it is shown as
	}
	var items []value.Value
	for i := range min(c.count, glanceItems+1) {
		switch item, readable := x.item(&c, i); {
		case i == glanceItems:
			items = append(items, leftOut)
		case readable:
			items = append(items, x.glance(item, depth-1))
		default:
			items = append(items, c.unreadable(i))
		}
	}
	if c.isList {
		return value.OfList(items).WithClass(c.class)
	}
	return value.OfObject(c.names[:len(items)], items).WithClass(c.class)
}

// WithRoom lets look use the mirror even where the script has filled its stack.
func (m *Mirror) WithRoom(look func()) {
	const room = 16
	resize := func(by int) {
		m.callDepth += by
		m.vm.SetMaxCallStackSize(m.callDepth)
	}
	resize(room)
	defer resize(-room)
	look()
}
