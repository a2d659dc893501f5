package host

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/dop251/goja"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/bundle"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/heap"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/mirror"
)

// A reload that keeps the world takes the script's state from one host to another. It starts at
// the same places as a keyframe. This file says which places correspond, and heap.Carrier does the rest.

// loadedState is a host's state as its modules have left it.
type loadedState struct {
	objects *heap.Baseline
	values  map[place]goja.Value
	// given lists what the modules gave to the host, such as the functions of systems.
	given                    []goja.Value
	definitions, hookChanges int
}

func (h *host) noteLoaded() loadedState {
	js := h.js
	s := loadedState{objects: js.heap.NewBaseline(), values: map[place]goja.Value{}, definitions: len(js.definitions), hookChanges: h.hooks.changes}
	for _, d := range js.definitions {
		s.objects.Add(d.String(), d.defaults)
	}
	for _, p := range h.places(nil) {
		s.values[p] = p.get()
		s.objects.Add(p.String(), s.values[p])
	}
	for _, kept := range js.kept.all {
		s.objects.Add(js.describeKept(kept), kept.object)
		if !kept.madeByHost { // The host's objects get no twins, because two queries would look alike.
			s.given = append(s.given, kept.object)
		}
	}
	return s
}

// A handover implements inspect.Handover.
type handover struct {
	old, next *host
	carrier   *heap.Carrier
	// definitions has the new definition for each old one that still exists.
	definitions map[*definition]*definition
	// cells and places hold pairs of an old one and a new one.
	cells  [][2]*live
	places [][2]place
	// watchers says, for each watched object of an old cell, what is to watch its copy.
	watchers map[*goja.Object]watcher
	views    map[*view]*view
}

// Succeed implements inspect.Runtime.
func (h *host) Succeed(former inspect.Runtime) inspect.Handover {
	old := former.(*host)
	o := &handover{old: old, next: h, definitions: map[*definition]*definition{}, watchers: map[*goja.Object]watcher{}, views: map[*view]*view{}}
	o.carrier = heap.NewCarrier(old.loaded.objects, h.loaded.objects, o.carryHostObject)
	o.carrier.Same(old.js.fieldWatcher, h.js.fieldWatcher)
	o.carrier.Same(mirror.Bare(old.access.object()), mirror.Bare(h.access.object()))
	o.pairDefinitions()
	o.pairPlaces()
	o.carrier.SameList(old.loaded.given, h.loaded.given)
	return o
}

func (o *handover) pairDefinitions() {
	byName := map[string]*definition{}
	for _, d := range o.next.js.definitions {
		byName[d.String()] = d
	}
	for _, d := range o.old.js.definitions {
		if twin := byName[d.String()]; twin != nil {
			o.definitions[d] = twin
			o.carrier.Same(d.handle, twin.handle)
			o.carrier.SamePlace(d.defaults, twin.defaults)
		}
	}
}

func (o *handover) pairPlaces() {
	for _, module := range o.old.js.instances {
		program := module.Program
		if program == o.old.js.program {
			program = o.next.js.program
		}
		at := slices.IndexFunc(o.next.js.instances, func(i *bundle.Instance) bool { return i.Program == program })
		if at < 0 {
			continue // a library that the new code does not use
		}
		for i, twin := range pairVariables(module.Variables(), program.Variables()) {
			if twin >= 0 {
				o.places = append(o.places, [2]place{variablePlace{module, i}, variablePlace{o.next.js.instances[at], twin}})
			}
		}
	}
	for _, p := range o.old.places(nil) {
		if global, ok := p.(globalPlace); ok {
			o.places = append(o.places, [2]place{global, globalPlace{o.next.js, global.name}})
		}
	}
	for _, pair := range o.places {
		o.carrier.SamePlace(o.old.loaded.values[pair[0]], pair[1].get())
	}
}

// pairVariables returns the new index of each old variable, or -1. It first pairs variables with the
// same name and file. It then pairs the rest by name alone, since they may have moved to another file.
func pairVariables(old, next []bundle.Variable) []int {
	unused := map[string][]int{}
	for i, v := range next {
		unused[v.Name] = append(unused[v.Name], i)
	}
	found := slices.Repeat([]int{-1}, len(old))
	for _, anyFile := range []bool{false, true} {
		for i, v := range old {
			at := slices.IndexFunc(unused[v.Name], func(j int) bool { return anyFile || next[j].Source.File == v.Source.File })
			if found[i] < 0 && at >= 0 {
				found[i] = unused[v.Name][at]
				unused[v.Name] = slices.Delete(unused[v.Name], at, at+1)
			}
		}
	}
	return found
}

func (o *handover) Cell(old, present value.Live) value.Live {
	from := old.(*live)
	to, exists := present.(*live)
	if !exists {
		if o.definitions[from.definition] == nil {
			return nil
		}
		to = &live{store: o.next.store, definition: o.definitions[from.definition]}
	}
	to.isFresh = false
	o.cells = append(o.cells, [2]*live{from, to})
	o.noteWatchers(from, from.js, watcher{to, ""})
	return to
}

func (o *handover) Finish() ([]string, error) {
	if err := o.checkHost(); err != nil {
		return nil, err
	}
	o.carrier.Begin()
	o.carryResourceViews()
	for _, pair := range o.places {
		from, to := pair[0], pair[1]
		merged := o.carrier.Merge(from.String(), o.old.loaded.values[from], from.get(), to.get())
		if o.carrier.Err() == nil && !heap.Same(merged, to.get()) && to.set(cmp.Or(merged, goja.Undefined())) != nil {
			return nil, fmt.Errorf("%s has changed, and is a constant in the new code", from)
		}
	}
	for _, pair := range o.cells {
		pair[1].js = o.carrier.Carry(pair[0].String(), pair[0].js)
	}
	misfits, err := o.carrier.Finish()
	for _, kept := range o.old.js.kept.all {
		o.carrier.CheckCarried(o.old.js.describeKept(kept), kept.object)
	}
	if err = cmp.Or(err, o.carrier.Err()); err != nil {
		return nil, err
	}
	o.next.turn.invalidateExports()
	return misfits, nil
}

// checkHost returns an error if a system has defined a type, or has added or removed a listener. Those cannot be carried.
func (o *handover) checkHost() error {
	old := o.old
	for _, d := range old.js.definitions[old.loaded.definitions:] {
		if o.definitions[d] == nil {
			return fmt.Errorf("%s was defined while the sim ran", d)
		}
	}
	switch listeners := old.hooks.listeners; {
	case old.hooks.changes == old.loaded.hookChanges, len(listeners)+len(o.next.hooks.listeners) == 0:
		return nil
	case len(listeners) == 0:
		return fmt.Errorf("the listener at %s was removed while the sim ran", o.next.hooks.listeners[0].at.WithoutColumn())
	default:
		return fmt.Errorf("the listener at %s was added while the sim ran", listeners[len(listeners)-1].at.WithoutColumn())
	}
}

func (o *handover) Refit(cell value.Live, fitted value.Value) {
	l := cell.(*live)
	l.js = l.refit(l.js, l.Value(), fitted, o.next.store.fresh(l.definition).js)
	l.store.turn.invalidateExports()
}

// refit adds and deletes fields of v until it has those of fitted. shown is the export of v.
// A new field gets its value from defaults, which is a fresh copy.
func (l *live) refit(v goja.Value, shown, fitted value.Value, defaults goja.Value) goja.Value {
	object, source := mirror.Bare(v), mirror.Bare(defaults)
	if shown.Identical(fitted) {
		return v
	}
	if shown.Kind() != value.Object || fitted.Kind() != value.Object || source == nil {
		return defaults
	}
	// A frozen object refuses all of this, and keeps its fields.
	for _, name := range shown.Names() {
		if !slices.Contains(fitted.Names(), name) {
			_ = object.Delete(name)
		}
	}
	look := l.store.js.mirror
	for name, item := range fitted.All() {
		field := look.Field(source, name)
		if at := slices.Index(shown.Names(), name); at >= 0 {
			field = l.refit(look.Field(object, name), shown.Index(at), item, field)
		}
		if field != nil {
			_ = object.Set(name, field)
		}
	}
	return v
}
