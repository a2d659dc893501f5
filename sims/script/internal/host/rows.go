package host

import (
	"slices"

	"github.com/dop251/goja"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
)

// In goja every ordinary object, an array too, has a Go map, and taking an array
// apart makes an iterator with another. A query loop would spend most of its time
// on those. So rows and iterators are Go values that only look like the real thing.

// A row is the array [entity, ...components].
type row struct {
	items []goja.Value
	room  [4]goja.Value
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
	const longest = 1 << 16
	if length < 0 || length > longest {
		return false
	}
	if r.items = r.items[:min(length, len(r.items))]; length > len(r.items) {
		r.items = append(r.items, slices.Repeat([]goja.Value{goja.Undefined()}, length-len(r.items))...)
	}
	return true
}

func (q query) fetch(e ecs.Entity) *row {
	r := &row{}
	r.items = append(r.room[:0], q.host.id(e))
	for _, t := range q.row {
		r.items = append(r.items, q.host.hand(e, t.component, t.mut))
	}
	return r
}

func (q query) rowOf(e ecs.Entity) goja.Value {
	object := q.host.vm.NewDynamicArray(q.fetch(e))
	check(object.SetPrototype(q.host.rows))
	return object
}

// An iterator is its own result, so a step allocates nothing.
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
func (h *host) iterator(step func() goja.Value, stop func()) goja.Value {
	i := &iterator{}
	object := h.vm.NewDynamicObject(i)
	check(object.SetPrototype(h.iterators))
	give := func(value goja.Value) goja.Value {
		i.value, i.done = value, h.vm.ToValue(value == nil)
		return object
	}
	i.next = h.function(func(goja.FunctionCall) goja.Value { return give(step()) })
	i.leave = h.function(func(goja.FunctionCall) goja.Value {
		stop()
		return give(nil)
	})
	return object
}

func (h *host) prepareRows() {
	h.iterators = h.vm.NewObject()
	h.makeIterable(h.iterators, func(call goja.FunctionCall) goja.Value { return call.This })

	// Rows are taken apart one at a time, so they share an iterator whenever it is free.
	var open *row
	var at int
	shared := h.iterator(func() goja.Value {
		if open == nil || at >= len(open.items) {
			open = nil
			return nil
		}
		at++
		return open.items[at-1]
	}, func() { open = nil })
	arrays := h.vm.NewArray().Prototype()
	ordinary, _ := goja.AssertFunction(arrays.GetSymbol(goja.SymIterator))
	h.rows = h.vm.CreateObject(arrays)
	h.makeIterable(h.rows, func(call goja.FunctionCall) goja.Value {
		r, ok := behind[*row](call.This)
		if !ok || open != nil {
			return must(ordinary(call.This))
		}
		open, at = r, 0
		return shared
	})
}
