package host

import (
	"maps"
	"reflect"
	"slices"

	"github.com/dop251/goja"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
)

// A record is a copy of a built-in's Go value.
type record interface {
	// load fills it from the world, if the entity has one.
	load(*ecs.World, ecs.Entity) bool
	save(*ecs.World, ecs.Entity)
	// fields returns the struct itself.
	fields() reflect.Value
}

// A loan is a built-in as one system has been given it. Through Mut it follows the
// world and writes to it. Otherwise, and after that turn, it is a copy.
type loan struct {
	record     record
	definition *definition
	entity     ecs.Entity
	writable   bool
	turn       int
	stray      *strayWrite
	whole      view
}

// A view is the JavaScript object for a loan, or for a struct inside one. Making a
// plain object of every field of every row would cost several times as much.
type view struct {
	host   *host
	layout *layout
	at     reflect.Value
	// of is nil once another value has taken this one's place.
	of *loan
	// reachedIn is the last turn that reached the view from the whole. One that a
	// script has kept since, as a spawn point say, no longer writes to the world.
	reachedIn int

	inner []innerView
	// extras holds the fields that the script has added.
	extras map[string]goja.Value
}

type innerView struct {
	field  int
	view   *view
	object *goja.Object
}

// view returns an entity's built-in component, or nil.
func (h *host) view(e ecs.Entity, d *definition, writable bool) goja.Value {
	record := d.layout.newRecord()
	if !record.load(h.world, e) {
		return nil
	}
	l := &loan{record: record, definition: d, entity: e, writable: writable, turn: h.turn.number}
	l.whole = view{host: h, layout: d.layout, at: record.fields(), of: l}
	return h.vm.NewDynamicObject(&l.whole)
}

// current reports whether the view still stands for its loan.
func (v *view) current() bool {
	return v.of != nil && (v == &v.of.whole || v.reachedIn == v.host.turn.number)
}

// follow takes in what others have written, such as a second query of the same
// system. A resource is always followed, since scripts keep Time in variables.
func (v *view) follow() {
	if l, turn := v.of, &v.host.turn; l != nil && turn.running && (l.writable && l.turn == turn.number || l.entity == 0) {
		l.record.load(v.host.world, l.entity)
	}
}

func (v *view) Get(name string) goja.Value {
	i := slices.Index(v.layout.names, name)
	if i < 0 {
		return v.extras[name]
	}
	f := &v.layout.fields[i]
	if f.inner != nil {
		return v.enter(i)
	}
	v.follow()
	return v.host.mirror.Import(f.plain(v.at.FieldByIndex(f.index)))
}

// enter returns the same object for a struct each time, as a field of a plain object would.
func (v *view) enter(i int) goja.Value {
	at := slices.IndexFunc(v.inner, func(inner innerView) bool { return inner.field == i })
	if at < 0 {
		f := &v.layout.fields[i]
		inner := &view{host: v.host, layout: f.inner, at: v.at.FieldByIndex(f.index), of: v.of}
		at, v.inner = len(v.inner), append(v.inner, innerView{i, inner, v.host.vm.NewDynamicObject(inner)})
	}
	if v.current() {
		v.inner[at].view.reachedIn = v.host.turn.number
	}
	return v.inner[at].object
}

func (v *view) Set(name string, to goja.Value) bool {
	h, i := v.host, slices.Index(v.layout.names, name)
	if i < 0 {
		if v.current() {
			h.ignoreField(v.layout, name)
		}
		if v.extras == nil {
			v.extras = map[string]goja.Value{}
		}
		v.extras[name] = to
		return true
	}
	l := v.of
	lands := v.current() && l.writable && l.record.load(h.world, l.entity)
	v.release(i, to)
	h.store(v.layout, i, v.at, to)
	if lands {
		l.record.save(h.world, l.entity)
	} else if v.current() && !l.writable {
		l.stray = h.noteStray(l.stray, l.definition)
	}
	return true
}

// release lets the view of a struct that is about to be replaced keep its old value.
func (v *view) release(i int, next goja.Value) {
	for at, inner := range v.inner {
		if inner.field == i && goja.Value(inner.object) != next {
			old := reflect.New(inner.view.at.Type()).Elem()
			old.Set(inner.view.at)
			inner.view.at, inner.view.of = old, nil
			v.inner = slices.Delete(v.inner, at, at+1)
			return
		}
	}
}

func (v *view) Has(name string) bool {
	return slices.Contains(v.layout.names, name) || v.extras[name] != nil
}

func (v *view) Delete(name string) bool {
	delete(v.extras, name)
	return !v.Has(name)
}

func (v *view) Keys() []string {
	return append(slices.Clone(v.layout.names), slices.Sorted(maps.Keys(v.extras))...)
}

// Value shows a view that a script has stored in its own data.
func (v *view) Value() inspect.Value { return v.layout.plain(v.at, true) }
