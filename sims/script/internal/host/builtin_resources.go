package host

import (
	"cmp"
	"reflect"
	"sync"

	"github.com/dop251/goja"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
)

// A builtinResource says how systems get a resource that the engine keeps.
type builtinResource struct {
	// declare tells the engine that a system uses it.
	declare func(s *system, writes bool)
	value   func(writable bool) goja.Value
	// replace is nil if only the engine may change the resource.
	replace func(goja.Value)
}

func (rs *resources) exportBuiltins(m *module) {
	export := func(name string, build func(*definition) *builtinResource) {
		m.exports[name] = sync.OnceValue(func() goja.Value {
			d := &definition{kind: aResource, name: name, layout: builtinResources[name]}
			d.builtin = build(d)
			return rs.js.publish(d).handle
		})
	}
	readOnly := func(declare func(*system), value goja.Value) *builtinResource {
		return &builtinResource{declare: func(s *system, _ bool) { declare(s) }, value: func(bool) goja.Value { return value }}
	}
	readsInput := func(s *system) { rs.uses(s, "Input", false) }
	export("Time", rs.time)
	export("UICameraInfo", func(d *definition) *builtinResource { return readOnly(readsInput, rs.store.view(0, d, false)) })
	export("Input", func(*definition) *builtinResource { return readOnly(readsInput, rs.input()) })
	export("Prefabs", func(*definition) *builtinResource {
		return readOnly(func(s *system) { s.guest.UsesCommands() }, (&prefabs{rs.common}).object())
	})
	export("Assets", func(*definition) *builtinResource {
		return readOnly(func(*system) {}, rs.js.prelude.exports.Get("assets"))
	})
}

// uses declares that a system uses the engine's resource of that name.
func (rs *resources) uses(s *system, name string, writes bool) {
	if t, ok := rs.engine.Resource(name); ok {
		s.guest.Uses(t, writes)
	}
}

// time is the resource Time, of which a system can write only the scale.
func (rs *resources) time(d *definition) *builtinResource {
	setScale := func(scale goja.Value) {
		if scale == nil || !goja.IsNumber(scale) || goja.IsNaN(scale) {
			throw("Time.scale must be a number, not %s", rs.js.show(cmp.Or(scale, goja.Undefined())))
		}
		ecs.Resource[ecs.Time](rs.world).Scale = scale.ToFloat()
		rs.turn.writes++
	}
	readOnly := rs.store.view(0, d, false)
	inner, _ := implementationOf[*view](readOnly)
	writable := rs.js.vm.NewDynamicObject(&scalableTime{inner, setScale})
	return &builtinResource{
		declare: func(s *system, writes bool) { rs.uses(s, "Time", writes) },
		replace: func(v goja.Value) { setScale(rs.js.option(v, "scale")) },
		value: func(isWritable bool) goja.Value {
			if isWritable {
				return writable
			}
			return readOnly
		},
	}
}

// scalableTime is the view of Time that ResMut gives.
type scalableTime struct {
	*view
	setScale func(goja.Value)
}

func (t *scalableTime) Set(name string, to goja.Value) bool {
	if name != "scale" {
		return t.view.Set(name, to)
	}
	defer t.store.js.translate()
	t.setScale(to)
	return true
}

var builtinResources = map[string]*layout{
	"Time": describeResource("Time", func(w *ecs.World) ecs.Time { return *ecs.Resource[ecs.Time](w) }),
	"UICameraInfo": describeResource("UICameraInfo", func(w *ecs.World) cameraInfo {
		x, y := ecs.Resource[ecs.Input](w).MousePosition()
		return cameraInfo{true, x, y}
	}),
}

type cameraInfo struct {
	Valid                    bool
	WorldMouseX, WorldMouseY float64
}

func describeResource[T any](name string, read func(*ecs.World) T) *layout {
	return describe(name, func() record { return &resource[T]{read: read} })
}

// resource is the record of a built-in resource, which only the engine writes.
type resource[T any] struct {
	value T
	read  func(*ecs.World) T
}

func (r *resource[T]) load(w *ecs.World, _ ecs.Entity) bool {
	r.value = r.read(w)
	return true
}

func (*resource[T]) save(*ecs.World, ecs.Entity) {}

func (r *resource[T]) fields() reflect.Value { return reflect.ValueOf(&r.value).Elem() }
