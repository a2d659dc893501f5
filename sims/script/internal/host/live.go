package host

import (
	"cmp"
	"iter"
	"strings"

	"github.com/dop251/goja"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/heap"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/mirror"
)

// A live is one value of a script's own component, resource or event. Systems get
// the JavaScript value itself, so every write to it changes the world.
type live struct {
	store      *store
	definition *definition
	js         goja.Value

	// given lists the script's objects that it was inserted with, and may share with others.
	given []*goja.Object

	export cachedExport
	// isFresh is set if it is a copy of the defaults, which was made in the frame madeIn.
	isFresh bool
	madeIn  int

	// readIn and writableIn are the last turns that got it without and with Mut.
	readIn, writableIn int
	entity             ecs.Entity
	readOnlyWrite      *readOnlyWrite
}

func (l *live) Value() value.Value {
	if turn := l.store.turn; !l.export.isCurrent(turn) {
		l.export.update(turn, withEnumNames(l.store.js.mirror.Export(l.js, l.export.value), l.definition.enums))
	}
	return l.export.value
}

func (l *live) Part(fields []string) (value.Value, bool) {
	if l.export.isCurrent(l.store.turn) || len(l.definition.enums) > 0 {
		return value.Value{}, false
	}
	return l.store.js.mirror.Part(l.js, fields)
}

func (l *live) Set(fields []string, to value.Value) *value.FieldError {
	prefix := dotted(strings.Join(fields, "."))
	root, wrong := l.store.js.mirror.Set(l.js, mirror.Assignment{
		Shown: l.Value(), Fields: fields, To: to,
		Wrap: func(next, was goja.Value) goja.Value { return l.watchLike(next, was, prefix) },
	})
	if wrong == nil {
		l.js, l.madeIn = root, max(l.madeIn, l.store.frame())
		l.store.turn.invalidateExports()
	}
	return wrong
}

// load gives a fresh copy of the defaults the data of a file or an edit.
func (l *live) load(data value.Value) {
	revised, wrong := l.store.js.mirror.Revise(l.js, l.Value(), data)
	if wrong != nil {
		throw("%s", wrong.Under(l.definition.name))
	}
	l.js = l.watchLike(revised, l.js, "")
}

// watchLike watches a changed copy, and each object within it, if the original was watched at that place.
func (l *live) watchLike(revised, original goja.Value, prefix string) goja.Value {
	object, _ := revised.(*goja.Object)
	if was, _ := original.(*goja.Object); object == nil || object != mirror.Bare(object) || !heap.IsWatcher(was) {
		return revised
	}
	for name, inner := range l.watchedFields(original) {
		if field := l.store.js.mirror.Field(object, name); field != nil {
			_ = object.Set(name, l.watchLike(field, inner, prefix+name+".")) // A frozen object has no writes to watch.
		}
	}
	return l.watch(object, prefix)
}

// watchedFields yields the fields of a watched object that are watched too.
func (l *live) watchedFields(watched goja.Value) iter.Seq2[string, *goja.Object] {
	return func(yield func(string, *goja.Object) bool) {
		object := mirror.Bare(watched)
		if object.ClassName() == "Array" {
			return
		}
		for _, name := range object.Keys() {
			if inner, _ := l.store.js.mirror.Field(object, name).(*goja.Object); heap.IsWatcher(inner) && !yield(name, inner) {
				return
			}
		}
	}
}

// A cachedExport is a script's value as plain data. It is valid until the script next runs.
type cachedExport struct {
	value value.Value
	// after is the number of the turn after which it was made, or 0.
	after int
}

func (c *cachedExport) isCurrent(t *turn) bool { return !t.running && c.after == t.number }

func (c *cachedExport) update(t *turn, value value.Value) {
	*c = cachedExport{value: value}
	if !t.running {
		c.after = t.number
	}
}

// invalidateExports must be called after a change from outside the script. Any value may hold the
// objects that have changed, so no export can be trusted.
func (t *turn) invalidateExports() { t.number++ }

// copy copies defaults. The objects that a system reaches through fields alone are watched.
func (l *live) copy(v goja.Value, prefix string, watched bool, depth int, budget *int) goja.Value {
	st, source := l.store, mirror.Bare(v)
	if source == nil {
		return v
	}
	*budget--
	if *budget < 0 || depth > maxDefaultDepth {
		throw("the defaults of %s contain themselves, or are too large to copy. Fill them in from a system", l.definition.name)
	}
	var copied *goja.Object
	switch {
	case source.ClassName() == "Array" && st.js.mirror.ClassOf(source) == "" && source.Get("length").ToInteger() <= maxDefaults:
		items := make([]any, source.Get("length").ToInteger())
		for i := range items {
			items[i] = l.copy(source.GetIdx(int64(i)), "", false, depth+1, budget)
		}
		copied = st.js.vm.NewArray(items...)
	case st.js.isPlain(source):
		copied = st.js.vm.NewObject()
		for _, name := range source.Keys() {
			check(copied.Set(name, l.copyField(source.Get(name), prefix, name, watched, depth+1, budget)))
		}
		if watched && !l.definition.open {
			check(copied.SetPrototype(st.js.fieldWatcher))
		}
	case l.definition.kind == aResource: // a resource has only one value, so nothing shares it
		return v
	default:
		return must(st.js.prelude.duplicate(goja.Undefined(), v))
	}
	if watched {
		return l.watch(copied, prefix)
	}
	return copied
}

// copyField is copy for a field. It joins the path only for an object, which needs it.
func (l *live) copyField(v goja.Value, prefix, name string, watched bool, depth int, budget *int) goja.Value {
	if _, isObject := v.(*goja.Object); !isObject {
		return v
	}
	return l.copy(v, prefix+name+".", watched, depth, budget)
}

// watch wraps an object in a proxy, which passes on each write and warns of a wrong one.
// prefix is the object's path within the value.
func (l *live) watch(object *goja.Object, prefix string) goja.Value {
	isArray := object.ClassName() == "Array"
	traps := &goja.ProxyTrapConfig{
		Set: func(target *goja.Object, name string, v, _ goja.Value) bool {
			l.noteWrite(prefix, name, isArray, v)
			check(target.Set(name, v))
			return true
		},
		DefineProperty: func(target *goja.Object, name string, d goja.PropertyDescriptor) bool {
			// It counts as a write of an object, since a setter can write unseen.
			l.noteFieldWrite(cmp.Or(prefix, name), target)
			if d.IsAccessor() {
				return target.DefineAccessorProperty(name, d.Getter, d.Setter, d.Configurable, d.Enumerable) == nil
			}
			return target.DefineDataProperty(name, d.Value, d.Writable, d.Configurable, d.Enumerable) == nil
		},
		DeleteProperty: func(target *goja.Object, name string) bool {
			l.noteWrite(prefix, name, isArray, nil)
			check(target.Delete(name))
			return true
		},
	}
	return l.store.js.vm.ToValue(l.store.js.vm.NewProxy(object, traps))
}

func (l *live) noteWrite(prefix, name string, inArray bool, v goja.Value) {
	st := l.store
	if turn := st.turn.number; l.readIn == turn && l.writableIn != turn {
		l.readOnlyWrite = st.warnings.noteReadOnlyWrite(l.readOnlyWrite, slot{l.entity, l.definition})
	}
	l.noteFieldWrite(cmp.Or(prefix, name), v)
	if inArray {
		name = ""
	}
	st.checkWrite(l.definition, prefix, name, v)
}
