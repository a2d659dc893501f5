package host

import (
	"reflect"

	"github.com/dop251/goja"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
)

func (rs *resources) exportBuiltins(m *module) {
	rs.exportResource(m, "Time", "Time", func(d *definition) goja.Value { return rs.store.view(0, d, false) })
	rs.exportResource(m, "UICameraInfo", "Input", func(d *definition) goja.Value { return rs.store.view(0, d, false) })
	rs.exportResource(m, "Input", "Input", func(*definition) goja.Value { return rs.input() })
	rs.exportResource(m, "Prefabs", "", func(*definition) goja.Value { return rs.prefabs.object() })
	rs.exportResource(m, "Assets", "", func(*definition) goja.Value { return rs.js.prelude.exports.Get("assets") })
}

// exportResource exports a resource whose value reads the engine's resource of that name, if any.
func (rs *resources) exportResource(m *module, name, reads string, value func(*definition) goja.Value) {
	m.exports[name] = func() goja.Value {
		d := &definition{kind: aResource, name: name, layout: builtinResources[name]}
		provided := value(d)
		d.provide = func(s *system) argument {
			if t, ok := rs.engine.Resource(reads); ok {
				s.guest.Uses(t, false)
			} else if name == "Prefabs" {
				s.guest.UsesCommands()
			}
			return func() goja.Value { return provided }
		}
		return rs.js.publish(d).handle
	}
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
