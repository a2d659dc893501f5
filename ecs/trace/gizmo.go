package trace

// A Gizmo is something that a system has drawn for people to see. It is in snapshots,
// so that it is right in the past, but no system can read it, and it is in no hash.
type Gizmo struct {
	Shape GizmoShape
	// X and Y are where a line or an arrow begins, the centre of a circle or a rectangle,
	// or the place of text. X2 and Y2 are where a line ends, or a rectangle's size.
	X, Y, X2, Y2 float64
	Radius       float64
	Text         string
	// Color is red, green, blue and alpha, from 0 to 1. It is all zero if none was given.
	Color [4]float64
	// System is the label of the system or observer that drew it.
	System string
}

// A GizmoShape says what a Gizmo is.
type GizmoShape uint8

// The shapes.
const (
	GizmoLine GizmoShape = iota
	GizmoArrow
	GizmoCircle
	GizmoRect
	GizmoText
)
