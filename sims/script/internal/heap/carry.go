package heap

import (
	"cmp"
	"fmt"

	"github.com/dop251/goja"

	"github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/peek"
)

// A Carrier takes a script's state into the runtime of new code, exactly or not at all.
//
//   - What the modules have made is not copied. It has a twin in the new runtime (twins.go), which
//     takes on what the run has changed and otherwise stays as the new source says (merge.go).
//   - What the run has made is copied, once, so that all who shared it share the copy (blank.go).
//   - A function that the run has made has no counterpart in other code. It is refused.
//
// It only reads the old runtime. After an error, the new one must not be used.
type Carrier struct {
	twins
	foreign Foreign
	// now has the present state of each object of the old baseline.
	now map[*goja.Object]*record
	// changed holds objects of the old baseline that have no twin. The run has changed each of them, or an object that it leads to.
	changed map[*goja.Object]bool
	copies  map[*goja.Object]*goja.Object
	// unfilled lists the copies that are still blank.
	unfilled []unfilled
	misfits  []string
	err      error
}

type unfilled struct {
	place    string
	original *record
}

// Foreign returns the counterpart of an object that the host implements or watches. The
// error names what cannot be carried, as in "a query's iterator".
type Foreign func(place string, object *goja.Object) (goja.Value, error)

// NewCarrier returns a carrier into a runtime that is still as its baseline has it. Tell it which
// values correspond, call [Carrier.Begin], carry the values, and call [Carrier.Finish].
func NewCarrier(from, to *Baseline, foreign Foreign) *Carrier {
	c := &Carrier{
		twins:   twins{old: from, next: to, objects: map[*goja.Object]*goja.Object{}, symbols: map[*goja.Symbol]*goja.Symbol{}, taken: map[*goja.Object]bool{}},
		foreign: foreign, now: map[*goja.Object]*record{}, changed: map[*goja.Object]bool{}, copies: map[*goja.Object]*goja.Object{},
	}
	for _, class := range builtinClasses {
		if old, next := from.heap.prototypeOf(class), to.heap.prototypeOf(class); old != nil && next != nil {
			c.declare(old, next)
		}
	}
	return c
}

// Same says that an object of the old runtime and one of the new stand for the same thing.
func (c *Carrier) Same(old, next *goja.Object) { c.declare(old, next) }

// SamePlace says that the two codes' modules have left two values in the same place.
func (c *Carrier) SamePlace(old, next goja.Value) { c.offer(old, next) }

// SameList is SamePlace for two lists, to which items may have been added.
func (c *Carrier) SameList(old, next []goja.Value) {
	c.settle() // a name says more than a position
	c.offerLists(old, next)
}

// Begin finds the twins, and what the run has changed.
func (c *Carrier) Begin() {
	c.settle()
	var pending []*goja.Object
	holders := map[*goja.Object][]*goja.Object{}
	for _, was := range c.old.inOrder {
		now := was.record
		if was.kind != peek.Dynamic {
			var err error
			if now, err = c.old.heap.readAgain(was.object, was.record); err != nil || was.obstacle != nil {
				c.refuse(was.place, cmp.Or(was.obstacle, err))
				return
			}
		}
		c.now[was.object] = now
		if c.objects[was.object] != nil {
			continue
		}
		now.eachValue(func(v goja.Value) { holders[asObject(v)] = append(holders[asObject(v)], was.object) })
		if !was.equal(now) {
			pending = append(pending, was.object)
		}
	}
	for ; len(pending) > 0; pending = pending[1:] {
		if !c.changed[pending[0]] {
			c.changed[pending[0]] = true
			pending = append(pending, holders[pending[0]]...)
		}
	}
}

// readAgain returns a new record of an object. earlier may be nil.
func (h *Heap) readAgain(object *goja.Object, earlier *record) (*record, error) {
	if earlier != nil && earlier.kind == peek.Function && earlier.closure.function == nil {
		earlier = nil // it could not be read
	}
	now := &record{}
	return now, h.read(object, earlier, now)
}

func (c *Carrier) refuse(place string, what error) {
	if c.err == nil {
		c.err = fmt.Errorf("%s holds %w", place, what)
	}
}

// Carry returns the counterpart of a value. An object may stay blank until Finish. place names where it is, for a message.
func (c *Carrier) Carry(place string, v goja.Value) goja.Value {
	object := asObject(v)
	if symbol, ok := v.(*goja.Symbol); ok {
		return c.symbol(symbol)
	}
	if object == nil {
		return v // all runtimes share their primitives
	}
	if known := cmp.Or(c.objects[object], c.copies[object]); known != nil {
		return known
	}
	copied, err := c.copyOf(place, object)
	if err != nil {
		c.refuse(place, err)
		return goja.Undefined()
	}
	c.copies[object] = asObject(copied)
	return copied
}

// CheckCarried refuses an object of the old baseline if the run has changed it and nothing has carried it.
func (c *Carrier) CheckCarried(place string, v goja.Value) {
	if object := asObject(v); c.changed[object] && c.copies[object] == nil {
		c.refuse(place, errNoPlace)
	}
}

// Finish fills in all objects. It returns a sentence for each value that the new code has no use for.
func (c *Carrier) Finish() (misfits []string, err error) {
	for _, was := range c.old.inOrder {
		if twin := c.next.objects[c.objects[was.object]]; twin != nil && c.err == nil {
			c.mergeInto(twin, was)
		}
	}
	for ; len(c.unfilled) > 0 && c.err == nil; c.unfilled = c.unfilled[1:] {
		next := c.unfilled[0]
		c.write(next.place, c.translate(next.place, next.original, c.copies[next.original.object]))
	}
	return c.misfits, c.err
}

// Err returns the reason for refusing, if there is one so far.
func (c *Carrier) Err() error { return c.err }

// translate returns a record for an object of the new runtime, with the counterpart of all that r has.
func (c *Carrier) translate(place string, r *record, object *goja.Object) *record {
	translated := &record{
		object: object, kind: r.kind, prototype: c.carryPrototype(place, r.prototype), extensible: r.extensible,
		items: c.carryAll(place, r.items), length: r.length, bytes: r.bytes,
	}
	for _, p := range r.properties {
		translated.properties = append(translated.properties, c.carryProperty(place, p))
	}
	return translated
}

func (c *Carrier) carryPrototype(place string, prototype *goja.Object) *goja.Object {
	if prototype == nil {
		return nil
	}
	return asObject(c.Carry(place, prototype))
}

func (c *Carrier) carryAll(place string, values []goja.Value) []goja.Value {
	carried := make([]goja.Value, len(values))
	for i, v := range values {
		carried[i] = c.Carry(place, v)
	}
	return carried
}

func (c *Carrier) carryProperty(place string, p property) property {
	if p.symbol != nil {
		p.symbol = c.symbol(p.symbol)
	}
	if p.accessors != nil {
		p.accessors = &accessors{c.Carry(place, p.accessors.getter), c.Carry(place, p.accessors.setter)}
	}
	p.value = c.Carry(place, p.value)
	return p
}

// write gives an object of the new runtime a state. Unlike a restore, it may freeze the object.
func (c *Carrier) write(place string, r *record) {
	if c.err != nil {
		return
	}
	heap, closes := c.next.heap, !r.extensible
	r.extensible = peek.Into(r.object).Extensible()
	err := heap.write(r)
	if err == nil && closes {
		_, err = heap.builtins.preventExtensions(goja.Undefined(), r.object)
	}
	if err == nil && r.kind == peek.Function { // a constant that it has captured takes no other value
		if now, _ := heap.readAgain(r.object, r); !sameValues(now.items, r.items) {
			err = ErrIrreversible
		}
	}
	if err != nil {
		c.refuse(place, errNoPlace)
	}
}
