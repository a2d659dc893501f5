package inspect

import "github.com/ecs-sandbox/ecs-sandbox/ecs/internal/core"

// A Gizmo is something that a system has drawn for people to see. It lasts until that
// system's schedule next runs. It is in snapshots, but in no hash and in no [Diff].
//
//	struct {
//		Shape  GizmoShape
//		X, Y   float64    // where a line begins, the centre of a circle or rectangle, or the place of text
//		X2, Y2 float64    // where a line ends, or a rectangle's size
//		Radius float64
//		Text   string
//		Color  [4]float64 // red, green, blue and alpha; all zero if none was given
//		System string     // the label of the system or observer that drew it
//	}
type Gizmo = core.Gizmo

// A GizmoShape says what a [Gizmo] is.
type GizmoShape = core.GizmoShape

// The shapes.
const (
	GizmoLine   GizmoShape = core.GizmoLine
	GizmoArrow  GizmoShape = core.GizmoArrow
	GizmoCircle GizmoShape = core.GizmoCircle
	GizmoRect   GizmoShape = core.GizmoRect
	GizmoText   GizmoShape = core.GizmoText
)

// Gizmos returns what is drawn now, oldest first.
func (w *World) Gizmos() []Gizmo { return w.core().Gizmos() }
