package host

import (
	"maps"
	"slices"

	"github.com/dop251/goja"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/keycode"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
)

// mouseButtons is in the order of the DOM's numbers.
var mouseButtons = []ecs.Key{ecs.MouseLeft, ecs.MouseMiddle, ecs.MouseRight}

func (rs *resources) input() goja.Value {
	input := ecs.Resource[ecs.Input](rs.world)
	key := func(ask func(ecs.Input, ecs.Key) bool) native {
		return func(call goja.FunctionCall) goja.Value {
			code := call.Argument(0).String()
			// Input would warn of a wrong key too, but cannot know the script's line.
			if !rs.warnings.checkKey(code) && !slices.Contains(rs.engine.RecentKeys(), ecs.Key(code)) {
				return rs.js.vm.ToValue(false)
			}
			return rs.js.vm.ToValue(ask(*input, ecs.Key(code)))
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
	object := rs.js.named("Input", rs.js.object(methods{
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
	}))
	fields := rs.inputFields(input)
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		getter := rs.js.function(func(goja.FunctionCall) goja.Value { return rs.js.vm.ToValue(fields[name]()) })
		// A script may keep something of its own under such a name.
		setter := rs.js.function(func(call goja.FunctionCall) goja.Value {
			check(object.DefineDataProperty(name, call.Argument(0), goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_TRUE))
			return nil
		})
		check(object.DefineAccessorProperty(name, getter, setter, goja.FLAG_TRUE, goja.FLAG_FALSE))
	}
	return object
}

// inputFields returns the getters of Input's fields. A set or a map is a new one each time.
func (rs *resources) inputFields(input *ecs.Input) map[string]func() any {
	x := func(ask func(ecs.Input) (x, y float64)) func() any {
		return func() any { x, _ := ask(*input); return x }
	}
	y := func(ask func(ecs.Input) (x, y float64)) func() any {
		return func() any { _, y := ask(*input); return y }
	}
	collection := func(class string, items ...any) any {
		return must(rs.js.vm.New(rs.js.vm.Get(class), rs.js.vm.NewArray(items...)))
	}
	keys := func(ask func(ecs.Input, ecs.Key) bool) func() any {
		return func() any {
			rs.engine.NoteEveryKeyAsked()
			var codes []any
			for _, key := range rs.engine.RecentKeys() {
				if ask(*input, key) && !slices.Contains(mouseButtons, key) {
					codes = append(codes, string(key))
				}
			}
			return collection("Set", codes...)
		}
	}
	buttons := func(ask func(ecs.Input, ecs.Key) bool) func() any {
		return func() any {
			var numbers []any
			for number, button := range mouseButtons {
				if ask(*input, button) {
					numbers = append(numbers, number)
				}
			}
			return collection("Set", numbers...)
		}
	}
	always := func(answer any) func() any { return func() any { return answer } }
	empty := func(class string) func() any { return func() any { return collection(class) } }
	return map[string]func() any{
		"mouseX": x(ecs.Input.MousePosition), "mouseY": y(ecs.Input.MousePosition),
		"scrollDeltaX": x(ecs.Input.ScrollDelta), "scrollDeltaY": y(ecs.Input.ScrollDelta),
		"keysDown": keys(ecs.Input.IsKeyDown), "mouseButtons": buttons(ecs.Input.IsKeyDown),
		"keysPressed": keys(ecs.Input.IsKeyPressed), "mouseButtonsPressed": buttons(ecs.Input.IsKeyPressed),
		"keysReleased": keys(ecs.Input.IsKeyReleased), "mouseButtonsReleased": buttons(ecs.Input.IsKeyReleased),
		// A terminal has no touches and no gamepads.
		"touches": empty("Map"), "touchesStarted": empty("Map"), "touchesEnded": empty("Set"), "gamepads": empty("Map"),
		"touchAvailable": always(false), "pointerOverUI": always(false),
		"gamepadButtonThreshold": always(0.5), "gamepadDeadzone": always(0.15),
	}
}

// checkKey reports whether a key has that code, and warns if not, such as for 'w' in place of 'KeyW'.
func (w *warnings) checkKey(code string) bool {
	known := keycode.Known(code)
	if !known && code != "" && w.once(nil, "key "+code) {
		// An input map asks from no line of the script, and has warned at its binding.
		if at := w.js.here(); at.File != "" {
			slip := w.js.program.ExplainThrow(at, keycode.Explain(code))
			w.slip(trace.UnknownKey, slip.Source, slip.Text)
		}
	}
	return known
}
