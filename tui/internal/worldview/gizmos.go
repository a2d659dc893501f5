package worldview

import (
	"math"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/canvas"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/text"
)

// A Link is an arrow from one entity to another.
type Link struct {
	Source, Target ecs.Entity
	Label          string
}

// drawLinks sets the selected entity's own links apart from those that lead to it.
func (o *overlay) drawLinks(stage Stage) {
	for _, link := range o.marks.Links {
		start, startPlaced := stage.Place(link.Source)
		end, endPlaced := stage.Place(link.Target)
		if !startPlaced || !endPlaced {
			continue
		}
		ink := o.theme.Event
		if link.Source == o.marks.Selected {
			ink = o.theme.Warning
		}
		from, to := o.project(start.Position.X, start.Position.Y), o.project(end.Position.X, end.Position.Y)
		o.arrow(from, to, ink.Style)
		// A label must leave enough of its arrow to be seen.
		if math.Abs(to.x-from.x) > float64(text.Width(link.Label)+8) || math.Abs(to.y-from.y) > 4*pixelsPerRow {
			o.words(point{(from.x + to.x) / 2, (from.y + to.y) / 2}, link.Label, ink.Style)
		}
	}
}

// drawGizmos draws the dimmed ones first, and words last, so that what matters most is on top.
func (o *overlay) drawGizmos() {
	for _, dimmed := range []bool{true, false} {
		for _, words := range []bool{false, true} {
			for _, gizmo := range o.marks.Gizmos {
				if o.isDimmed(gizmo) == dimmed && (gizmo.Shape == trace.GizmoText) == words {
					o.drawGizmo(gizmo)
				}
			}
		}
	}
}

func (o *overlay) isDimmed(g trace.Gizmo) bool {
	return o.marks.System != "" && g.System != o.marks.System
}

func (o *overlay) drawGizmo(g trace.Gizmo) {
	if o.dotsLeft <= 0 || !text.Finite(g.X+g.Y+g.X2+g.Y2+g.Radius) {
		return
	}
	at, style := o.project(g.X, g.Y), o.gizmoStyle(g)
	switch g.Shape {
	case trace.GizmoLine:
		o.line(at, o.project(g.X2, g.Y2), style)
	case trace.GizmoArrow:
		o.arrow(at, o.project(g.X2, g.Y2), style)
	case trace.GizmoCircle:
		o.circle(at, g.Radius*o.world.scale, style)
	case trace.GizmoRect:
		left, right, bottom, top := g.X-g.X2/2, g.X+g.X2/2, g.Y-g.Y2/2, g.Y+g.Y2/2
		o.polygon([]point{o.project(left, top), o.project(right, top), o.project(right, bottom), o.project(left, bottom)}, style)
	case trace.GizmoText:
		o.words(at, g.Text, style)
	}
}

func (o *overlay) gizmoStyle(g trace.Gizmo) canvas.Style {
	f := fragment{color: green}
	if g.Color != [4]float64{} {
		f.color = scene.Color{R: g.Color[0], G: g.Color[1], B: g.Color[2], A: g.Color[3]}
	}
	alpha, attrs := clamp(f.color.A, 0, 1), canvas.Attrs(0)
	if o.isDimmed(g) {
		alpha, attrs = alpha*unlit/2, canvas.Dim
	}
	if o.theme.Colorless {
		return canvas.Style{Attrs: attrs}
	}
	return canvas.Style{FG: o.theme.Background.Mix(o.theme.Legible(opaque(&f)), minAlpha+(1-minAlpha)*alpha)}
}
