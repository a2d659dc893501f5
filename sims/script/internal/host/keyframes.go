package host

import (
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/dop251/goja"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/bundle"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/heap"
)

// Between two systems, a script can get at an object in only four ways: through a module
// variable, through a cell of the world, through something that the host has kept, such as a
// system's function, or through a global. A keyframe starts at each of those, and the
// package heap saves all that can be reached from there.

// A keyframe is the state of a host between two systems.
type keyframe struct {
	host  *host
	image *heap.Image
	// bindings holds the values of the variables, cells and globals themselves.
	bindings []binding
	// warned and sharing make a restored run give the same warnings as a fresh one.
	warned  map[warning]bool
	sharing sharing
	// definitions, programs and hookChanges count changes that Restore cannot undo. See CanRestore.
	definitions, programs, hookChanges int
}

// A binding is a place that holds a value, with the value that it held.
type binding struct {
	place place
	value goja.Value
}

type place interface {
	get() goja.Value
	set(goja.Value) error
	// String names the place for a message.
	String() string
}

// Save returns the host's state, or an error that tells the user what cannot be saved.
func (h *host) Save(cells []value.Live) (inspect.RuntimeState, error) {
	js := h.js
	k := &keyframe{
		host: h, warned: maps.Clone(h.warnings.warned), sharing: h.store.sharing.clone(),
		definitions: len(js.definitions), programs: len(js.instances), hookChanges: h.hooks.changes,
	}
	saver := js.heap.Begin()
	for _, p := range h.places(cells) {
		value := p.get()
		if err := saver.Add(value); err != nil {
			return nil, fmt.Errorf("%s holds %w", p, err)
		}
		k.bindings = append(k.bindings, binding{p, value})
	}
	for _, d := range js.definitions {
		if err := saver.Add(d.defaults); err != nil {
			return nil, fmt.Errorf("the defaults of %s hold %w", d.name, err)
		}
	}
	for _, kept := range js.kept.all {
		if err := saver.Add(kept.object); err != nil {
			return nil, fmt.Errorf("%s holds %w", js.describeKept(kept), err)
		}
	}
	for _, l := range h.hooks.listeners {
		if err := saver.Add(l.function); err != nil {
			return nil, fmt.Errorf("the listener at %s:%d holds %w", l.at.File, l.at.Line, err)
		}
	}
	k.image = saver.Finish()
	return k, nil
}

// places lists the script's own variables first, since their names make the best messages.
func (h *host) places(cells []value.Live) (places []place) {
	script := h.js.instanceOf(h.js.program)
	addVariables := func(module *bundle.Instance) {
		for i := range module.Variables() {
			places = append(places, variablePlace{module, i})
		}
	}
	addVariables(script)
	for _, cell := range cells {
		if l, ok := cell.(*live); ok { // the others are variables
			places = append(places, l)
		}
	}
	for _, module := range h.js.instances {
		if module != script {
			addVariables(module)
		}
	}
	for _, name := range script.Globals() {
		if name == "eval" || name == "Function" { // these can reach any global without naming it
			name = "globalThis"
		}
		places = append(places, globalPlace{h.js, name})
	}
	return places
}

func (k *keyframe) CanRestore() bool {
	return k.definitions == len(k.host.js.definitions) && k.programs == len(k.host.js.instances) && k.hookChanges == k.host.hooks.changes
}

func (k *keyframe) Restore() error {
	st := k.host.store
	st.turn.invalidateExports()
	st.warnings.warned, *st.sharing = maps.Clone(k.warned), k.sharing.clone()
	if err := k.image.Restore(); err != nil {
		return err
	}
	for _, b := range k.bindings {
		if heap.Same(b.place.get(), b.value) {
			continue
		}
		if err := b.place.set(b.value); err != nil {
			return fmt.Errorf("%s cannot be restored: %w", b.place, err)
		}
	}
	return nil
}

func (k *keyframe) Hold(by int) int {
	const bindingSize, warningSize = 48, 150
	return k.image.Hold(by) + by*(bindingSize*len(k.bindings)+warningSize*len(k.warned))
}

type variablePlace struct {
	module *bundle.Instance
	index  int
}

func (p variablePlace) get() goja.Value        { return p.module.Get(p.index) }
func (p variablePlace) set(v goja.Value) error { return p.module.Set(p.index, v) }

func (p variablePlace) String() string {
	v := p.module.Variables()[p.index]
	return fmt.Sprintf("the variable %s (%s:%d)", v.Name, v.Source.File, v.Source.Line)
}

type globalPlace struct {
	js   *interpreter
	name string
}

// get returns nil for a global that does not exist. If the script adds it later, restoring globalThis removes it.
func (p globalPlace) get() goja.Value        { return p.js.mirror.Field(p.js.vm.GlobalObject(), p.name) }
func (p globalPlace) set(v goja.Value) error { return p.js.vm.GlobalObject().Set(p.name, v) }
func (p globalPlace) String() string         { return "the global " + p.name }

func (l *live) get() goja.Value { return l.js }

func (l *live) set(v goja.Value) error {
	l.js = v
	return nil
}

func (l *live) String() string { return l.definition.String() }

func (d *definition) String() string { return "the " + d.kind.noun() + " " + d.name }

// keptObjects has every object that a function of the host was given while the modules
// loaded, and every object that the host made for systems then. The host may hold on to
// any of them, so a keyframe saves them all.
type keptObjects struct {
	// open is set while the modules load.
	open bool
	all  []keptObject
	seen map[*goja.Object]bool
}

type keptObject struct {
	object     *goja.Object
	frame      goja.StackFrame
	madeByHost bool
}

func (js *interpreter) describeKept(kept keptObject) string {
	at := js.program.Locate([]goja.StackFrame{kept.frame})
	if at.File == "" {
		return "a system's parameter"
	}
	return fmt.Sprintf("the code at %s:%d", at.File, at.Line)
}

// keepGiven notes the arguments of a call to the host.
func (js *interpreter) keepGiven(values ...goja.Value) { js.keepAll(values, false) }

// keep notes objects that the host has made.
func (js *interpreter) keep(values ...goja.Value) { js.keepAll(values, true) }

func (js *interpreter) keepAll(values []goja.Value, madeByHost bool) {
	if !js.kept.open {
		return
	}
	for _, v := range values {
		if object, ok := v.(*goja.Object); ok && !js.kept.seen[object] {
			js.kept.seen[object] = true
			js.kept.all = append(js.kept.all, keptObject{object, js.frame(), madeByHost || isHandle(object)})
		}
	}
}

// saveHostObject implements heap.HostSaver.
func saveHostObject(object *goja.Object) (holds []goja.Value, restore func(), err error) {
	switch implementation := object.Export().(type) {
	case *handle[builder]:
		return nil, nil, errors.New("an entity's builder, which spawn() has returned without .id()")
	case anyHandle:
		return nil, nil, nil
	case interface{ save() ([]goja.Value, func()) }: // a view, or the one of Time
		holds, restore = implementation.save()
		return holds, restore, nil
	case *row:
		items := slices.Clone(implementation.items)
		return items, func() { implementation.items = slices.Clone(items) }, nil
	}
	return nil, nil, errors.New("a query's iterator")
}

// save saves one view. It lists the other views of the same copy in holds, so that they are saved too.
func (v *view) save() (holds []goja.Value, restore func()) {
	saved, fields := *v, reflect.New(v.at.Type()).Elem()
	saved.extras = maps.Clone(v.extras)
	fields.Set(v.at)

	holds = slices.Collect(maps.Values(v.extras))
	if v.of != nil {
		holds = append(holds, v.of.whole.object)
	}
	for inner := v.inner; inner != nil; inner = inner.sibling {
		holds = append(holds, inner.object)
	}
	return holds, func() {
		*v = saved
		v.extras = maps.Clone(saved.extras)
		v.at.Set(fields)
	}
}

// clone returns a copy that shares nothing that changes.
func (sh *sharing) clone() sharing {
	copies := map[*usedObject]*usedObject{}
	copyOf := func(used *usedObject) *usedObject {
		if copies[used] == nil {
			copies[used] = new(*used)
		}
		return copies[used]
	}
	clone := *sh
	clone.samples, clone.suspects = map[*definition]*sample{}, nil
	for d, s := range sh.samples {
		clone.samples[d] = new(*s)
		clone.samples[d].objects = maps.Clone(s.objects)
		for object, used := range s.objects {
			clone.samples[d].objects[object] = copyOf(used)
		}
	}
	for _, used := range sh.suspects {
		clone.suspects = append(clone.suspects, copyOf(used))
	}
	return clone
}
