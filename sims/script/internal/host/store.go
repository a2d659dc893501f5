package host

import (
	"github.com/dop251/goja"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/mirror"
)

// A store moves values between the world's cells and the script.
type store struct {
	*common
	sharing *sharing
}

// cellOf returns a cell that holds v itself, not a copy.
func (st *store) cellOf(d *definition, v goja.Value) value.Dynamic {
	return value.Dynamic{Live: &live{store: st, definition: d, js: v}}
}

// fresh returns a copy of a type's defaults.
func (st *store) fresh(d *definition) *live {
	l := &live{store: st, definition: d, export: cachedExport{value: d.exported}, isFresh: true, madeIn: st.frame()}
	budget := maxDefaults
	l.js = l.copy(d.defaults, "", true, 0, &budget)
	return l
}

// The limits of defaults, which also end a cycle in them.
const (
	maxDefaults     = 1 << 20
	maxDefaultDepth = 64
)

// merged returns data laid over a fresh copy of a component's defaults. current is
// what the entity has now, or nil.
func (st *store) merged(d *definition, data goja.Value, current *goja.Object) value.Dynamic {
	if d.exported.Kind() != value.Object && !mirror.Absent(data) {
		st.checkType(d, fieldPath{}, data)
		return st.cellOf(d, data)
	}
	if len(d.fields) == 0 && mirror.Absent(data) {
		return value.Dynamic{Plain: d.exported} // a tag seldom needs an object
	}
	l := st.fresh(d)
	if given, ok := data.(*goja.Object); ok {
		d.checkFields(given.Keys(), current)
		st.mergeInto(l, "", given, mirror.Bare(l.js))
	} else if !mirror.Absent(data) {
		throw("the data of %s must be an object, not %s. Write %s", d.name, st.js.show(data), exampleObject(d.fields))
	}
	return value.Dynamic{Live: l}
}

// mergeInto merges objects field by field. Anything else replaces the default whole.
func (st *store) mergeInto(l *live, prefix string, data, over *goja.Object) {
	excuse(data)
	for _, name := range data.Keys() {
		item := data.Get(name)
		if item == nil || goja.IsUndefined(item) {
			continue
		}
		if given, ok := item.(*goja.Object); ok && st.js.isPlain(mirror.Bare(given)) {
			if inner := mirror.Bare(over.Get(name)); st.js.isPlain(inner) && inner != st.js.objectPrototype {
				st.mergeInto(l, prefix+name+".", given, inner)
				continue
			}
		}
		st.checkWrite(l.definition, prefix, name, item)
		if object := mirror.Bare(item); object != nil {
			l.given = append(l.given, object)
			st.sharing.use(l.definition, prefix+name, object)
		}
		check(over.Set(name, item))
	}
}

// liveOf returns what a cell holds. Data from a file or an edit becomes JavaScript here.
func (st *store) liveOf(cell *value.Dynamic, d *definition) *live {
	if cell.Live == nil {
		l := &live{store: st, definition: d}
		if d.kind == anEvent {
			l.js = st.js.mirror.Import(cell.Plain)
		} else {
			l = st.fresh(d)
			l.load(withDefaults(d, cell.Plain))
			st.checkType(d, fieldPath{}, l.js)
		}
		l.export, *cell = cachedExport{value: cell.Plain}, value.Dynamic{Live: l}
	}
	return cell.Live.(*live)
}

// withDefaults completes the data of a component that a scene defined before the script did.
func withDefaults(d *definition, data value.Value) value.Value {
	if !d.open || data.Kind() != value.Object {
		return data
	}
	var names []string
	var items []value.Value
	for name, item := range d.exported.All() {
		if _, given := data.Field(name); !given {
			names, items = append(names, name), append(items, item)
		}
	}
	for name, item := range data.All() {
		names, items = append(names, name), append(items, item)
	}
	return value.OfObject(names, items)
}

// fetch gives a system an entity's component, or a resource. It returns nil if there is none.
func (st *store) fetch(e ecs.Entity, d *definition, writable bool) goja.Value {
	if d.layout != nil {
		return st.view(e, d, writable)
	}
	cell := st.engine.Cell(e, d.typ)
	if cell == nil {
		return nil
	}
	l := st.liveOf(cell, d)
	d.fetchedIn = st.turn.number
	if writable {
		l.writableIn = st.turn.number
	} else {
		l.readIn, l.entity = st.turn.number, e
	}
	return l.js
}
