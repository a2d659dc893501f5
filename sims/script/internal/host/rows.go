package host

import (
	"cmp"
	"slices"

	"github.com/dop251/goja"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/bundle"
)

// In goja every ordinary object, an array too, has a Go map, and taking an array
// apart makes an iterator with another. A query loop would spend most of its time
// on those. So rows and iterators are Go values that only look like the real thing.

// A row is the array [entity, ...components].
type row struct {
	items  []goja.Value
	inline [4]goja.Value
}

func (r *row) Len() int { return len(r.items) }

func (r *row) Get(i int) goja.Value {
	if i < 0 || i >= len(r.items) {
		return nil
	}
	return r.items[i]
}

func (r *row) Set(i int, v goja.Value) bool {
	if i < 0 || !r.SetLen(max(len(r.items), i+1)) {
		return false
	}
	r.items[i] = v
	return true
}

func (r *row) SetLen(length int) bool {
	const maxLength = 1 << 16
	if length < 0 || length > maxLength {
		return false
	}
	r.items = r.items[:min(length, len(r.items))]
	if length > len(r.items) {
		r.items = append(r.items, slices.Repeat([]goja.Value{goja.Undefined()}, length-len(r.items))...)
	}
	return true
}

func (q query) fetch(e ecs.Entity) *row {
	r := &row{}
	r.items = append(r.inline[:0], q.queries.js.id(e))
	for _, t := range q.row {
		r.items = append(r.items, q.item(e, t))
	}
	return r
}

// item returns one component of a row, or null for an optional one that the entity lacks.
func (q query) item(e ecs.Entity, t term) goja.Value {
	return cmp.Or(q.queries.store.fetch(e, t.component, t.mut), goja.Null())
}

// reusingRows returns a rowOf for one loop that takes each row apart at once. It fills the
// same row each time, and reuses the views of the transient items. See bundle.RowLoops.
func (q query) reusingRows(transient uint32) func(ecs.Entity) goja.Value {
	qs := q.queries
	views := make([]*builtinCopy, len(q.row))
	return func(e ecs.Entity) goja.Value {
		items := qs.reusedRow.items[:0]
		items = append(items, qs.js.id(e))
		for i, t := range q.row {
			if t.component.layout == nil || t.optional || transient&(2<<i) == 0 {
				items = append(items, q.item(e, t))
				continue
			}
			if views[i] == nil {
				views[i] = qs.store.newCopy(t.component, t.mut)
			}
			items = append(items, views[i].moveTo(e))
		}
		qs.reusedRow.items = items
		return qs.js.rowLoops.Row
	}
}

func (q query) rowOf(e ecs.Entity) goja.Value {
	object := q.queries.js.vm.NewDynamicArray(q.fetch(e))
	check(object.SetPrototype(q.queries.rows))
	return object
}

// An iterator also serves as the { value, done } that its next returns, so a step allocates nothing.
type iterator struct {
	fieldless
	next, leave, done goja.Value
	// value is nil at the end.
	value goja.Value
}

func (i *iterator) Get(name string) goja.Value {
	switch name {
	case "value":
		return i.value
	case "done":
		return i.done
	case "next":
		return i.next
	case "return":
		return i.leave
	}
	return nil
}

// iterator returns one over what step gives until it gives nil. stop is told of an early end.
func (qs *queries) iterator(step func() goja.Value, stop func()) goja.Value {
	i := &iterator{}
	object := qs.js.vm.NewDynamicObject(i)
	check(object.SetPrototype(qs.iterators))
	give := func(value goja.Value) goja.Value {
		i.value, i.done = value, qs.js.vm.ToValue(value == nil)
		return object
	}
	i.next = qs.js.function(func(goja.FunctionCall) goja.Value { return give(step()) })
	i.leave = qs.js.function(func(goja.FunctionCall) goja.Value {
		stop()
		return give(nil)
	})
	return object
}

func (qs *queries) prepareRows() {
	qs.rowLoops = map[*goja.Object]func(uint32) goja.Value{}
	qs.js.rowLoops = bundle.RowLoops{Row: qs.js.vm.NewDynamicArray(&qs.reusedRow), Iterate: func(v goja.Value, transient uint32) goja.Value {
		defer qs.js.translate()
		if object, ok := v.(*goja.Object); ok && qs.rowLoops[object] != nil {
			return qs.rowLoops[object](transient)
		}
		return nil
	}}

	qs.iterators = qs.js.vm.NewObject()
	qs.js.makeIterable(qs.iterators, func(call goja.FunctionCall) goja.Value { return call.This })

	// Rows are taken apart one at a time, so they share an iterator whenever it is free.
	var open *row
	var at int
	shared := qs.iterator(func() goja.Value {
		if open == nil || at >= len(open.items) {
			open = nil
			return nil
		}
		at++
		return open.items[at-1]
	}, func() { open = nil })
	arrays := qs.js.vm.NewArray().Prototype()
	ordinary, _ := goja.AssertFunction(arrays.GetSymbol(goja.SymIterator))
	qs.rows = qs.js.vm.CreateObject(arrays)
	qs.js.makeIterable(qs.rows, func(call goja.FunctionCall) goja.Value {
		r, ok := implementationOf[*row](call.This)
		if !ok || open != nil {
			return must(ordinary(call.This))
		}
		open, at = r, 0
		return shared
	})
}
