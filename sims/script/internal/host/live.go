package host

import (
	"github.com/dop251/goja"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/mirror"
)

// A live is one value of a script's own component, resource or event. Systems get
// the JavaScript value itself, so whatever they write to it sticks.
type live struct {
	host       *host
	definition *definition
	js         goja.Value

	// seen is its latest export, which holds until the turn after seenAfter begins.
	seen      inspect.Value
	seenAfter int

	// readIn and writableIn are the last turns that got it without and with Mut.
	readIn, writableIn int
	entity             ecs.Entity
	stray              *strayWrite
	traps              *goja.ProxyTrapConfig
}

func (l *live) Value() inspect.Value {
	if turn := &l.host.turn; turn.running || l.seenAfter != turn.number {
		l.seen, l.seenAfter = l.host.mirror.Export(l.js, l.seen), turn.number
		if turn.running {
			l.seenAfter = 0
		}
	}
	return l.seen
}

func (l *live) Equal(v inspect.Value) bool { return l.Value().Equal(v) }

func (l *live) Assign(v inspect.Value) {
	l.js = l.host.mirror.Patch(l.js, l.Value(), v)
	// Another value may hold the same objects, so no export can be trusted now.
	l.host.turn.number++
}

// keep returns the cell of a value that stays the script's very own.
func (h *host) keep(d *definition, v goja.Value) inspect.Cell {
	return inspect.Cell{Live: &live{host: h, definition: d, js: v}}
}

// fresh returns a copy of a type's defaults.
func (h *host) fresh(d *definition) *live {
	l := &live{host: h, definition: d, seen: d.exported}
	room := mostDefaults
	l.js = l.copy(d.defaults, true, 0, &room)
	return l
}

// The limits of defaults, which also end a cycle in them.
const (
	mostDefaults     = 1 << 20
	mostDefaultDepth = 64
)

// copy copies defaults. The objects that a system reaches through fields alone are watched.
func (l *live) copy(v goja.Value, watched bool, depth int, room *int) goja.Value {
	h, source := l.host, mirror.Bare(v)
	if source == nil {
		return v
	}
	if *room--; *room < 0 || depth > mostDefaultDepth {
		throw("the defaults of %s contain themselves, or are too large to copy. Fill them in from a system", l.definition.name)
	}
	var copied *goja.Object
	switch {
	case source.ClassName() == "Array" && source.Get("length").ToInteger() <= mostDefaults:
		items := make([]any, source.Get("length").ToInteger())
		for i := range items {
			items[i] = l.copy(source.GetIdx(int64(i)), false, depth+1, room)
		}
		copied = h.vm.NewArray(items...)
	case h.isPlain(source):
		copied = h.vm.NewObject()
		for _, name := range source.Keys() {
			check(copied.Set(name, l.copy(source.Get(name), watched, depth+1, room)))
		}
	case l.definition.kind == aResource: // there is only one
		return v
	default:
		return must(h.prelude.duplicate(goja.Undefined(), v))
	}
	if watched {
		return l.watch(copied)
	}
	return copied
}

// isPlain reports whether an object is one that a literal makes, or a view, which poses as one.
func (h *host) isPlain(object *goja.Object) bool {
	if object == nil || object.ClassName() != "Object" {
		return false
	}
	prototype := object.Prototype()
	_, isHandle := unwrap[*definition](object)
	return !isHandle && (prototype == nil || prototype == h.prelude.objectPrototype)
}

// watch puts a proxy before an object, which changes nothing but learns the line of a write.
func (l *live) watch(object *goja.Object) goja.Value {
	if l.traps == nil {
		l.traps = &goja.ProxyTrapConfig{Set: func(target *goja.Object, name string, v, _ goja.Value) bool {
			if turn := l.host.turn.number; l.readIn == turn && l.writableIn != turn {
				l.stray = l.host.noteStray(l.stray, placed{l.entity, l.definition})
			}
			check(target.Set(name, v))
			return true
		}}
	}
	return l.host.vm.ToValue(l.host.vm.NewProxy(object, l.traps))
}

// merged returns data laid over a fresh copy of a component's defaults. current is
// what the entity has now, or nil.
func (h *host) merged(d *definition, data goja.Value, current *goja.Object) inspect.Cell {
	if d.exported.Kind() != inspect.Object && !mirror.Absent(data) {
		return h.keep(d, data)
	}
	if len(d.fields) == 0 && mirror.Absent(data) {
		return inspect.Cell{Plain: d.exported} // a tag seldom needs an object
	}
	l := h.fresh(d)
	if given, ok := data.(*goja.Object); ok {
		d.checkFields(given.Keys(), current)
		h.lay(given, mirror.Bare(l.js))
	} else if !mirror.Absent(data) {
		throw("the data of %s must be an object, not %s", d.name, h.show(data))
	}
	return inspect.Cell{Live: l}
}

// lay merges objects field by field. Anything else replaces the default whole.
func (h *host) lay(data, over *goja.Object) {
	settle(data)
	for _, name := range data.Keys() {
		item := data.Get(name)
		if item == nil || goja.IsUndefined(item) {
			continue
		}
		if given, ok := item.(*goja.Object); ok && h.isPlain(mirror.Bare(given)) {
			if inner := mirror.Bare(over.Get(name)); h.isPlain(inner) && inner != h.prelude.objectPrototype {
				h.lay(given, inner)
				continue
			}
		}
		check(over.Set(name, item))
	}
}

// liveIn returns what a cell holds. Data from a file or an edit becomes JavaScript here.
func (h *host) liveIn(cell *inspect.Cell, d *definition) *live {
	if cell.Live == nil {
		l := &live{host: h, definition: d}
		if d.kind == anEvent {
			l.js = h.mirror.Import(cell.Plain)
		} else {
			l = h.fresh(d)
			l.js = h.mirror.Patch(l.js, l.Value(), withDefaults(d, cell.Plain))
		}
		l.seen, *cell = cell.Plain, inspect.Cell{Live: l}
	}
	return cell.Live.(*live)
}

// withDefaults completes the data of a component that a scene defined before the script did.
func withDefaults(d *definition, data inspect.Value) inspect.Value {
	if !d.open || data.Kind() != inspect.Object {
		return data
	}
	var names []string
	var items []inspect.Value
	for name, item := range d.exported.All() {
		if _, given := data.Field(name); !given {
			names, items = append(names, name), append(items, item)
		}
	}
	for name, item := range data.All() {
		names, items = append(names, name), append(items, item)
	}
	return inspect.OfObject(names, items)
}

// hand gives a system an entity's component, or a resource. It returns nil if there is none.
func (h *host) hand(e ecs.Entity, d *definition, writable bool) goja.Value {
	if d.layout != nil {
		return h.view(e, d, writable)
	}
	cell := h.engine.Cell(e, d.typ)
	if cell == nil {
		return nil
	}
	l := h.liveIn(cell, d)
	if writable {
		l.writableIn = h.turn.number
	} else {
		l.readIn, l.entity = h.turn.number, e
	}
	return l.js
}
