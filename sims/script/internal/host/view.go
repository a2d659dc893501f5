package host

import (
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
)

// A record is a copy of a built-in's Go value.
type record interface {
	// load fills it from the world, if the entity has one.
	load(*ecs.World, ecs.Entity) bool
	save(*ecs.World, ecs.Entity)
	// fields returns the struct itself.
	fields() reflect.Value
}

// A builtinCopy is a built-in that one system has been given. With Mut, it reads from the world
// and writes to it until the turn ends. Otherwise it is only a copy.
type builtinCopy struct {
	record     record
	definition *definition
	entity     ecs.Entity
	writable   bool
	turn       int
	// loaded is the turn's count of writes when the record was last right.
	loaded        int
	readOnlyWrite *readOnlyWrite
	whole         view
	// first is the inner view that is asked for first, which is often the only one.
	first view
}

// A view is the JavaScript object for a builtinCopy, or for a struct that is a field of one. Making a
// plain object of every field of every row would cost several times as much.
type view struct {
	store  *store
	layout *layout
	at     reflect.Value
	// of is nil once another value has taken this one's place.
	of *builtinCopy
	// reachedIn is the last turn in which the script got this view from the whole component. A view
	// that it has kept from an earlier turn, such as a spawn point, does not write to the world.
	reachedIn int

	// inner is the first of a list of views into this one, linked by sibling. Each
	// has the index of its field, and its object.
	inner, sibling *view
	field          int
	object         *goja.Object
	// extras holds the fields that the script has added.
	extras map[string]goja.Value
}

// view returns an entity's built-in component, or nil.
func (st *store) view(e ecs.Entity, d *definition, writable bool) goja.Value {
	return st.newCopy(d, writable).moveTo(e)
}

// newCopy returns a copy that is of no entity yet.
func (st *store) newCopy(d *definition, writable bool) *builtinCopy {
	c := &builtinCopy{record: d.layout.newRecord(), definition: d, writable: writable}
	c.whole = view{store: st, layout: d.layout, at: c.record.fields(), of: c}
	c.whole.object = st.js.vm.NewDynamicObject(&c.whole)
	return c
}

// moveTo makes c the copy of an entity's component, and returns its object, or nil if the entity has none.
func (c *builtinCopy) moveTo(e ecs.Entity) goja.Value {
	st := c.whole.store
	if !c.record.load(st.world, e) {
		return nil
	}
	c.entity, c.turn, c.loaded, c.readOnlyWrite = e, st.turn.number, st.turn.writes, nil
	for inner := c.whole.inner; inner != nil; inner = inner.sibling {
		clear(inner.extras)
	}
	return c.whole.object
}

// current reports whether the view still stands for its builtinCopy.
func (v *view) current() bool {
	return v.of != nil && (v == &v.of.whole || v.reachedIn == v.store.turn.number)
}

// isBehind reports whether the view has yet to take in what others have written, such as a
// second query of the same system. A resource is always followed, since scripts keep Time in variables.
func (v *view) isBehind() bool {
	turn, l := v.store.turn, v.of
	if l == nil || l.loaded == turn.writes || !turn.running {
		return false
	}
	if l.turn == turn.number {
		return l.writable
	}
	return l.entity == 0 // a built-in resource changes only between turns
}

func (v *view) follow() {
	if v.isBehind() {
		v.of.turn = v.store.turn.number
		v.of.refresh(v.store)
	}
}

// refresh reports whether the entity still has the component.
func (c *builtinCopy) refresh(st *store) bool {
	if c.loaded != st.turn.writes && c.record.load(st.world, c.entity) {
		c.loaded = st.turn.writes
	}
	return c.loaded == st.turn.writes
}

func (v *view) Get(name string) goja.Value {
	i := slices.Index(v.layout.names, name)
	if i < 0 {
		extra := v.extras[name]
		if extra == nil {
			v.store.warnings.missingField(v.layout, name, v.Keys)
		}
		return extra
	}
	v.follow()
	f := &v.layout.fields[i]
	if f.inner != nil {
		return v.enter(i)
	}
	at := v.at.FieldByIndex(f.index)
	if at.CanFloat() {
		return v.store.js.vm.ToValue(at.Float())
	}
	return v.store.js.mirror.Import(f.plain(at))
}

// enter returns the same object for a struct each time, as a field of a plain object would.
func (v *view) enter(i int) goja.Value {
	inner := *v.link(i)
	if inner == nil {
		inner = &v.of.first
		if inner.store != nil {
			inner = &view{}
		}
		f := &v.layout.fields[i]
		*inner = view{store: v.store, layout: f.inner, at: v.at.FieldByIndex(f.index), of: v.of, sibling: v.inner, field: i}
		v.inner, inner.object = inner, v.store.js.vm.NewDynamicObject(inner)
	}
	inner.reachedIn = v.store.turn.number
	return inner.object
}

// link returns the place in the list that holds the view of a field. If there is no such view, the place holds nil.
func (v *view) link(field int) **view {
	link := &v.inner
	for *link != nil && (*link).field != field {
		link = &(*link).sibling
	}
	return link
}

func (v *view) Set(name string, to goja.Value) bool {
	st, l, i := v.store, v.of, slices.Index(v.layout.names, name)
	defer st.js.translate()
	if i < 0 {
		v.addExtra(name, to)
		return true
	}
	lands := v.current() && l.writable && l.refresh(st)
	v.release(i, to)
	st.setField(v.layout, i, v.at, to)
	if lands {
		st.checkWrite(l.definition, v.layout.prefix, name, to)
		if f := &v.layout.fields[i]; f.inner != nil {
			st.checkNumbers(l.definition, f.inner.plain(v.at.FieldByIndex(f.index), false))
		}
		l.record.save(st.world, l.entity)
		st.turn.writes++
		l.loaded = st.turn.writes
	} else if v.current() && !l.writable {
		l.readOnlyWrite = st.warnings.noteReadOnlyWrite(l.readOnlyWrite, slot{l.entity, l.definition})
	}
	return true
}

func (v *view) addExtra(name string, value goja.Value) {
	if v.current() {
		v.store.warnings.ignoreField(v.layout, name)
	}
	if v.extras == nil {
		v.extras = map[string]goja.Value{}
	}
	v.extras[name] = value
}

// release lets the view of a struct that is about to be replaced keep its old value.
func (v *view) release(i int, next goja.Value) {
	link := v.link(i)
	if inner := *link; inner != nil && goja.Value(inner.object) != next {
		old := reflect.New(inner.at.Type()).Elem()
		old.Set(inner.at)
		*link, inner.at, inner.of = inner.sibling, old, nil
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

// Value shows a view that a script has stored in its own data, or in a local. Looking must not bring the view itself up to date.
func (v *view) Value() value.Value {
	if !v.store.turn.isLookedAt || !v.isBehind() {
		return v.layout.plain(v.at, true)
	}
	whole := v.of.definition.layout
	fresh := whole.newRecord()
	if !fresh.load(v.store.world, v.of.entity) {
		return v.layout.plain(v.at, true)
	}
	fields := strings.FieldsFunc(v.layout.prefix, func(r rune) bool { return r == '.' })
	shown, _ := value.At(whole.plain(fresh.fields(), true), fields)
	return shown
}
