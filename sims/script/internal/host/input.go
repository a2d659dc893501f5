package host

import (
	"github.com/dop251/goja"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
)

// mouseButtons is in the order of the DOM's numbers.
var mouseButtons = []ecs.Key{ecs.MouseLeft, ecs.MouseMiddle, ecs.MouseRight}

func (rs *resources) input() goja.Value {
	input := ecs.Resource[ecs.Input](rs.world)
	key := func(ask func(ecs.Input, ecs.Key) bool) native {
		return func(call goja.FunctionCall) goja.Value {
			return rs.js.vm.ToValue(ask(*input, ecs.Key(call.Argument(0).String())))
		}
	}
	button := func(ask func(ecs.Input, ecs.Key) bool) native {
		return func(call goja.FunctionCall) goja.Value {
			n := call.Argument(0).ToInteger()
			return rs.js.vm.ToValue(n >= 0 && n < int64(len(mouseButtons)) && ask(*input, mouseButtons[n]))
		}
	}
	point := func(ask func(ecs.Input) (x, y float64)) native {
		return func(goja.FunctionCall) goja.Value {
			x, y := ask(*input)
			point := rs.js.vm.NewObject()
			check(point.Set("x", x))
			check(point.Set("y", y))
			return point
		}
	}
	always := func(answer any) native { return func(goja.FunctionCall) goja.Value { return rs.js.vm.ToValue(answer) } }
	return rs.js.object(methods{
		"isKeyDown(code)":               key(ecs.Input.IsKeyDown),
		"isKeyPressed(code)":            key(ecs.Input.IsKeyPressed),
		"isKeyReleased(code)":           key(ecs.Input.IsKeyReleased),
		"isMouseButtonDown(button)":     button(ecs.Input.IsKeyDown),
		"isMouseButtonPressed(button)":  button(ecs.Input.IsKeyPressed),
		"isMouseButtonReleased(button)": button(ecs.Input.IsKeyReleased),
		"getMousePosition()":            point(ecs.Input.MousePosition),
		"getScrollDelta()":              point(ecs.Input.ScrollDelta),
		"getTouchCount()":               always(0),
		"getTouch(id)":                  always(nil),
		"isTouchActive(id)":             always(false),
		"getTouches()":                  func(goja.FunctionCall) goja.Value { return rs.js.vm.NewArray() },
	})
}
