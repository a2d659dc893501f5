package scene

import "github.com/ecs-sandbox/ecs-sandbox/ecs/trace"

// Gizmos lets a system draw on the world, to show what it is thinking: a range, a path,
// a target. Gizmos are not entities, and change no result. What a system draws lasts until
// its schedule next runs. Each method takes a colour last, which can be left out.
type Gizmos struct{ draw func(trace.Gizmo) }

// Line draws a line.
func (g Gizmos) Line(from, to Vec2, color ...Color) {
	g.add(trace.Gizmo{Shape: trace.GizmoLine, X: from.X, Y: from.Y, X2: to.X, Y2: to.Y}, color)
}

// Arrow draws a line with a head at its end.
func (g Gizmos) Arrow(from, to Vec2, color ...Color) {
	g.add(trace.Gizmo{Shape: trace.GizmoArrow, X: from.X, Y: from.Y, X2: to.X, Y2: to.Y}, color)
}

// Circle draws the outline of a circle.
func (g Gizmos) Circle(centre Vec2, radius float64, color ...Color) {
	g.add(trace.Gizmo{Shape: trace.GizmoCircle, X: centre.X, Y: centre.Y, Radius: radius}, color)
}

// Rect draws the outline of a rectangle.
func (g Gizmos) Rect(centre, size Vec2, color ...Color) {
	g.add(trace.Gizmo{Shape: trace.GizmoRect, X: centre.X, Y: centre.Y, X2: size.X, Y2: size.Y}, color)
}

// Text writes some words.
func (g Gizmos) Text(at Vec2, words string, color ...Color) {
	g.add(trace.Gizmo{Shape: trace.GizmoText, X: at.X, Y: at.Y, Text: words}, color)
}

func (g Gizmos) add(gizmo trace.Gizmo, colors []Color) {
	for _, c := range colors {
		gizmo.Color = [4]float64{c.R, c.G, c.B, c.A}
	}
	g.draw(gizmo)
}
