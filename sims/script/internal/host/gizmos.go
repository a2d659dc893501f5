package host

import (
	"github.com/dop251/goja"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/mirror"
)

// gizmos is the parameter Gizmos.
type gizmos struct{ *common }

func (gs *gizmos) export(m *module) {
	m.addFunctions(methods{"Gizmos()": func(goja.FunctionCall) goja.Value { return gs.js.parameter(gs.bind) }})
}

func (gs *gizmos) bind(s *system) argument {
	draw := s.guest.Gizmos()
	// Every shape has a point first, and a colour last. second reads what is between.
	shape := func(kind trace.GizmoShape, method string, second func(*trace.Gizmo, goja.Value, string)) native {
		return func(call goja.FunctionCall) goja.Value {
			g := trace.Gizmo{Shape: kind, Color: gs.color(call.Argument(2), method)}
			g.X, g.Y = gs.point(call.Argument(0), method)
			second(&g, call.Argument(1), method)
			draw(g)
			return nil
		}
	}
	point := func(g *trace.Gizmo, v goja.Value, method string) { g.X2, g.Y2 = gs.point(v, method) }
	return constant(gs.js.named("Gizmos", gs.js.object(methods{
		"line(from, to, color)":     shape(trace.GizmoLine, "line", point),
		"arrow(from, to, color)":    shape(trace.GizmoArrow, "arrow", point),
		"rect(centre, size, color)": shape(trace.GizmoRect, "rect", point),
		"circle(centre, radius, color)": shape(trace.GizmoCircle, "circle", func(g *trace.Gizmo, v goja.Value, _ string) {
			if !goja.IsNumber(v) {
				throw("circle needs a number for its radius, not %s", gs.js.show(v))
			}
			g.Radius = v.ToFloat()
		}),
		"text(at, words, color)": shape(trace.GizmoText, "text", func(g *trace.Gizmo, v goja.Value, _ string) {
			g.Text = gs.js.text(v.ToString(), "the text")
		}),
	})))
}

func (gs *gizmos) point(v goja.Value, method string) (x, y float64) {
	x, hasX := gs.number(v, "x")
	y, hasY := gs.number(v, "y")
	if !hasX || !hasY {
		throw("%s needs { x, y }, such as transform.position, not %s", method, gs.js.show(v))
	}
	return x, y
}

// color returns all zeros if none is given.
func (gs *gizmos) color(v goja.Value, method string) (color [4]float64) {
	if mirror.Absent(v) {
		return color
	}
	for i, part := range []string{"r", "g", "b", "a"} {
		number, ok := gs.number(v, part)
		switch {
		case ok:
			color[i] = number
		case part == "a":
			color[i] = 1
		default:
			throw("the colour of %s must be { r, g, b }, such as color(1, 0, 0), not %s", method, gs.js.show(v))
		}
	}
	return color
}

func (gs *gizmos) number(object goja.Value, field string) (float64, bool) {
	if v := gs.js.option(object, field); v != nil && goja.IsNumber(v) {
		return v.ToFloat(), true
	}
	return 0, false
}
