package host

import (
	"github.com/dop251/goja"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/mirror"
)

// A live is one value of a script's own component, resource or event. Systems get
// the JavaScript value itself, so whatever they write to it sticks.
type live struct {
	store      *store
	definition *definition
	js         goja.Value

	// given lists the script's objects that it was inserted with, and may share with others.
	given []*goja.Object

	export cachedExport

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

func (l *live) Assign(v value.Value) {
	l.js = l.store.js.mirror.Patch(l.js, l.Value(), v)
	l.store.turn.invalidateExports()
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
	case source.ClassName() == "Array" && source.Get("length").ToInteger() <= maxDefaults:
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

// watch puts a proxy before an object, which changes nothing but learns of each write.
// prefix is the object's path within the value.
func (l *live) watch(object *goja.Object, prefix string) goja.Value {
	st, isArray := l.store, object.ClassName() == "Array"
	traps := &goja.ProxyTrapConfig{Set: func(target *goja.Object, name string, v, _ goja.Value) bool {
		if turn := st.turn.number; l.readIn == turn && l.writableIn != turn {
			l.readOnlyWrite = st.warnings.noteReadOnlyWrite(l.readOnlyWrite, slot{l.entity, l.definition})
		}
		if isArray {
			st.noteWrite(l.definition, prefix, "", v)
		} else {
			st.noteWrite(l.definition, prefix, name, v)
		}
		check(target.Set(name, v))
		return true
	}}
	return st.js.vm.ToValue(st.js.vm.NewProxy(object, traps))
}
