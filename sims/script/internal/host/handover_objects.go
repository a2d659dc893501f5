package host

import (
	"errors"
	"reflect"

	"github.com/dop251/goja"

	"github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/heap"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/mirror"
)

// This file carries the host's own objects that a script takes for plain data: those that
// are watched for writes, and the views of built-in components.

// A watcher is a cell, with the path of an object within it.
type watcher struct {
	cell   *live
	prefix string
}

func (o *handover) noteWatchers(from *live, v goja.Value, w watcher) {
	object, _ := v.(*goja.Object)
	if _, noted := o.watchers[object]; noted || !heap.IsWatcher(object) {
		return
	}
	o.watchers[object] = w
	for name, inner := range from.watchedFields(object) {
		o.noteWatchers(from, inner, watcher{w.cell, w.prefix + name + "."})
	}
}

// carryHostObject implements heap.Foreign.
func (o *handover) carryHostObject(place string, object *goja.Object) (goja.Value, error) {
	if heap.IsWatcher(object) {
		copied := o.carrier.Carry(place, mirror.Bare(object))
		if w, ok := o.watchers[object]; ok && mirror.Bare(copied) != nil {
			return w.cell.watch(mirror.Bare(copied), w.prefix), nil
		}
		return copied, nil
	}
	if v, ok := implementationOf[*view](object); ok {
		return o.carryView(place, v)
	}
	if d, ok := unwrap[*definition](object); ok {
		return nil, errors.New(d.String() + ", which the new code does not have")
	}
	if _, _, err := saveHostObject(object); err != nil {
		return nil, err
	}
	return nil, errors.New("a system's parameter, or a row of a query")
}

// carryResourceViews pairs the old view of each built-in resource with the new one. So a variable
// that holds Time still holds the object that systems get.
func (o *handover) carryResourceViews() {
	for _, d := range o.old.js.definitions {
		twin := o.definitions[d]
		if d.builtin == nil || twin == nil || twin.builtin == nil {
			continue
		}
		from, isView := implementationOf[*view](d.builtin.value(false))
		to, twinIsView := implementationOf[*view](twin.builtin.value(false))
		if isView && twinIsView && from.at.Type() == to.at.Type() {
			to.of.turn, to.of.loaded = -1, -1
			o.fillView(d.String(), to, from)
		}
	}
}

func (o *handover) carryView(place string, old *view) (goja.Value, error) {
	st := o.next.store
	if of := old.of; of != nil && o.views[&of.whole] == nil {
		d := o.definitions[of.definition]
		if d == nil {
			return nil, errors.New(of.definition.String() + ", which the new code does not import")
		}
		copied := st.newCopy(d, of.writable)
		copied.entity, copied.turn, copied.loaded = of.entity, -1, -1
		o.fillView(place, &copied.whole, &of.whole)
	}
	if o.views[old] == nil { // another value has taken its place in its component
		detached := &view{store: st, layout: old.layout, at: reflect.New(old.at.Type()).Elem()}
		detached.object = st.js.vm.NewDynamicObject(detached)
		o.fillView(place, detached, old)
	}
	return o.views[old].object, nil
}

// fillView gives a new view the fields of an old one, and a view for each of its inner views.
func (o *handover) fillView(place string, to, from *view) {
	o.views[from] = to
	to.at.Set(from.at)
	for inner := from.inner; inner != nil && to.of != nil; inner = inner.sibling {
		to.enter(inner.field)
		entered := *to.link(inner.field)
		entered.reachedIn = -1
		o.fillView(place, entered, inner)
	}
	to.extras = map[string]goja.Value{}
	for name, extra := range from.extras {
		to.extras[name] = o.carrier.Carry(place, extra)
	}
}
