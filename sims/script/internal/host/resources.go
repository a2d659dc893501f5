package host

import (
	"reflect"

	"github.com/dop251/goja"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
)

// This file has the built-in resources.

func (h *host) exportResources() {
	h.exportResource("Time", "Time", func(d *definition) goja.Value { return h.view(0, d, false) })
	h.exportResource("UICameraInfo", "Input", func(d *definition) goja.Value { return h.view(0, d, false) })
	h.exportResource("Input", "Input", func(*definition) goja.Value { return h.input() })
	h.exportResource("Prefabs", "", func(*definition) goja.Value { return h.prefabs() })
	h.exportResource("Assets", "", func(*definition) goja.Value { return h.prelude.exports.Get("assets") })
}

// exportResource exports a resource whose value reads the engine's resource of that name, if any.
func (h *host) exportResource(name, reads string, value func(*definition) goja.Value) {
	h.exports[name] = func() goja.Value {
		d := &definition{kind: aResource, name: name, layout: builtinResources[name]}
		provided := value(d)
		d.provide = func(s *system) func() goja.Value {
			if t, ok := h.engine.Resource(reads); ok {
				s.guest.Uses(t, false)
			} else if name == "Prefabs" {
				s.guest.UsesCommands()
			}
			return func() goja.Value { return provided }
		}
		return h.publish(d).handle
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

// mouseButtons is in the order of the DOM's numbers.
var mouseButtons = []ecs.Key{ecs.MouseLeft, ecs.MouseMiddle, ecs.MouseRight}

func (h *host) input() goja.Value {
	input := ecs.Resource[ecs.Input](h.world)
	key := func(ask func(ecs.Input, ecs.Key) bool) native {
		return func(call goja.FunctionCall) goja.Value {
			return h.vm.ToValue(ask(*input, ecs.Key(call.Argument(0).String())))
		}
	}
	button := func(ask func(ecs.Input, ecs.Key) bool) native {
		return func(call goja.FunctionCall) goja.Value {
			n := call.Argument(0).ToInteger()
			return h.vm.ToValue(n >= 0 && n < int64(len(mouseButtons)) && ask(*input, mouseButtons[n]))
		}
	}
	point := func(ask func(ecs.Input) (x, y float64)) native {
		return func(goja.FunctionCall) goja.Value {
			x, y := ask(*input)
			point := h.vm.NewObject()
			check(point.Set("x", x))
			check(point.Set("y", y))
			return point
		}
	}
	always := func(answer any) native { return func(goja.FunctionCall) goja.Value { return h.vm.ToValue(answer) } }
	return h.object(map[string]native{
		"isKeyDown":             key(ecs.Input.IsKeyDown),
		"isKeyPressed":          key(ecs.Input.IsKeyPressed),
		"isKeyReleased":         key(ecs.Input.IsKeyReleased),
		"isMouseButtonDown":     button(ecs.Input.IsKeyDown),
		"isMouseButtonPressed":  button(ecs.Input.IsKeyPressed),
		"isMouseButtonReleased": button(ecs.Input.IsKeyReleased),
		"getMousePosition":      point(ecs.Input.MousePosition),
		"getScrollDelta":        point(ecs.Input.ScrollDelta),
		"getTouchCount":         always(0),
		"getTouch":              always(nil),
		"isTouchActive":         always(false),
		"getTouches":            func(goja.FunctionCall) goja.Value { return h.vm.NewArray() },
	})
}
