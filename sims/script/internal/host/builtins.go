package host

import (
	"fmt"
	"reflect"
	"sync"

	"github.com/dop251/goja"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/mirror"
)

// builtinComponents has the layout of each by its name.
var builtinComponents = map[string]*layout{
	"Transform":   describe("Transform", func() record { return &transform{Transform: scene.Transform{}.Defaults()} }),
	"Velocity":    describeComponent(scene.Velocity{}),
	"Sprite":      describeComponent(scene.Sprite{}.Defaults()),
	"Text":        describeComponent(scene.Text{}.Defaults()),
	"ProgressBar": describeComponent(scene.ProgressBar{}),
	"Camera":      describeComponent(scene.Camera{}.Defaults()),
	"Invisible":   describeComponent(scene.Invisible{}),
	"Name":        describeComponent(ecs.Name{}),
	"Parent":      describeComponent(ecs.Parent{}),
	"Children":    describeComponent(ecs.Children{}),
}

func describe(name string, newRecord func() record) *layout {
	l := layoutOf(newRecord().fields().Type(), name, "")
	l.newRecord = newRecord
	return l
}

func describeComponent[T any](defaults T) *layout {
	return describe(reflect.TypeFor[T]().Name(), func() record { return &component[T]{defaults} })
}

// component is the record of a built-in that scripts see just as it is.
type component[T any] struct{ value T }

func (c *component[T]) load(w *ecs.World, e ecs.Entity) bool {
	value, ok := ecs.TryGet[T](w, e)
	if ok {
		c.value = value
	}
	return ok
}

func (c *component[T]) save(w *ecs.World, e ecs.Entity) { ecs.Set(w, e, c.value) }

func (c *component[T]) fields() reflect.Value { return reflect.ValueOf(&c.value).Elem() }

// transform is Transform and WorldTransform in one, as Estella has them.
type transform struct {
	scene.Transform
	WorldPosition scene.Vec3 `ecs:",derived"`
	WorldRotation scene.Quat `ecs:",derived"`
	WorldScale    scene.Vec3 `ecs:",derived"`
}

func (t *transform) load(w *ecs.World, e ecs.Entity) bool {
	local, ok := ecs.TryGet[scene.Transform](w, e)
	if ok {
		placed := ecs.Get[scene.WorldTransform](w, e)
		*t = transform{local, placed.Position, placed.Rotation, placed.Scale}
	}
	return ok
}

func (t *transform) save(w *ecs.World, e ecs.Entity) { ecs.Set(w, e, t.Transform) }

func (t *transform) fields() reflect.Value { return reflect.ValueOf(t).Elem() }

func (ds *definitions) exportBuiltins(m *module) {
	for name, layout := range builtinComponents {
		m.exports[name] = sync.OnceValue(func() goja.Value {
			t, _ := ds.engine.Component(name)
			return ds.js.publish(&definition{kind: aComponent, name: name, typ: t, layout: layout}).handle
		})
	}
	// Estella has these two other names for Transform.
	m.exports["LocalTransform"], m.exports["WorldTransform"] = m.exports["Transform"], m.exports["Transform"]
	m.exports["INVALID_ENTITY"] = func() goja.Value { return ds.js.id(0) }
	// These components of Estella's only hold data here, so the prelude has their defaults.
	for _, name := range ds.js.prelude.inert.Keys() {
		m.exports[name] = func() goja.Value { return ds.defineComponent(name, ds.js.prelude.inert.Get(name), true).handle }
	}
}

func (d *definition) isParent() bool { return d.layout == builtinComponents["Parent"] }

// build returns the cell for inserting a component with that data.
func (st *store) build(d *definition, data goja.Value, current *goja.Object) value.Dynamic {
	if other, ok := unwrap[*definition](data); ok {
		st.warnings.dropped(func() string {
			return fmt.Sprintf("what follows %s is its data, so %s is dropped. Call insert once for each component", d.name, other.name)
		})
	}
	if d.layout == nil {
		return st.merged(d, data, current)
	}
	if mirror.Absent(data) {
		return value.Dynamic{}
	}
	at := d.layout.newRecord().fields()
	st.fill(d.layout, at, data)
	plain := d.layout.plain(at, false)
	st.checkNumbers(d, plain)
	return value.Dynamic{Plain: plain}
}

// parentIn returns the entity that the data of a Parent names.
func (st *store) parentIn(d *definition, data goja.Value) ecs.Entity {
	parent, _ := st.build(d, data, nil).Plain.Field("entity")
	return parent.Entity()
}
