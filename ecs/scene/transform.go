package scene

// A Transform places an entity, relative to its parent if it has one.
type Transform struct {
	Position Vec3
	Rotation Quat
	Scale    Vec3
}

// Defaults gives no rotation and a scale of one.
func (Transform) Defaults() Transform { return Transform{Rotation: Quat{W: 1}, Scale: Vec3{1, 1, 1}} }

// At returns the Transform of a point on the plane.
func At(x, y float64) Transform {
	t := Transform{}.Defaults()
	t.Position = Vec3{X: x, Y: y}
	return t
}

// A WorldTransform is an entity's Transform with those of its ancestors applied.
// It comes and goes with Transform.
//
// Its Position is always exact. A stretched parent skews a child that is turned,
// which no Rotation and Scale can express: there they are the products of the
// ancestors' own, and only approximate.
//
// The system propagateTransforms writes it, last in PostUpdate. So in Update it is
// a frame old; for a fresh one, run in PostUpdate with RunAfter("propagateTransforms").
type WorldTransform struct {
	Position Vec3
	Rotation Quat
	Scale    Vec3
}

// Defaults gives no rotation and a scale of one.
func (WorldTransform) Defaults() WorldTransform { return WorldTransform(Transform{}.Defaults()) }

// Velocity is only data: nothing moves unless a system moves it.
type Velocity struct{ Linear, Angular Vec3 }
