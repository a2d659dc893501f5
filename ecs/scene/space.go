package scene

import "math"

// A Space is the system of coordinates in which an entity's children lie. That of the
// world is Space{Transform: At(0, 0)}.
//
// A Transform is enough to describe it until an entity is turned inside a parent
// that is mirrored or stretched. From there down, the space keeps its axes too.
type Space struct {
	Transform
	// axes are the columns of its matrix. They are nil while the Transform is enough.
	axes *[3]Vec3
}

var (
	worldSpace = Space{Transform: Transform{}.Defaults()}
	unitAxes   = [3]Vec3{{X: 1}, {Y: 1}, {Z: 1}}
)

// Child returns the space of an entity that has the Transform local within s.
func (s *Space) Child(local Transform) Space {
	inner := Space{Transform: Transform{
		Position: s.Position.Add(s.Rotation.Rotate(local.Position.times(s.Scale))),
		Rotation: s.Rotation.Mul(local.Rotation),
		Scale:    s.Scale.times(local.Scale),
	}}
	if s.axes != nil || !commutes(s.Scale, local.Rotation) {
		s.correct(&inner, local)
	}
	return inner
}

// correct gives a child's space its axes, and mends what the product of the Transforms has wrong.
func (s *Space) correct(inner *Space, local Transform) {
	inner.axes = new([3]Vec3)
	for i, axis := range unitAxes {
		inner.axes[i] = s.direction(local.scaleAndTurn(axis))
	}
	// The product is kept where it is nearly right, so that a stored run replays with the same bits.
	if exact := s.Position.Add(s.direction(local.Position)); !nearlyEqual(exact, inner.Position) {
		inner.Position = exact
	}
	if mirror := signs(s.Scale); !commutes(mirror, local.Rotation) {
		inner.Rotation = s.Rotation.Mul(local.Rotation.mirrored(mirror))
	}
}

// direction returns a vector of the space in world units.
func (s *Space) direction(v Vec3) Vec3 {
	if s.axes == nil {
		return s.scaleAndTurn(v)
	}
	return s.axes[0].Scale(v.X).Add(s.axes[1].Scale(v.Y)).Add(s.axes[2].Scale(v.Z))
}

func (t Transform) scaleAndTurn(v Vec3) Vec3 { return t.Rotation.Rotate(v.times(t.Scale)) }

// commutes reports whether scaling and turning give the same in either order.
func commutes(scale Vec3, rotation Quat) bool {
	if onPlane := rotation.X == 0 && rotation.Y == 0; onPlane && (rotation.Z == 0 || scale.X == scale.Y) {
		return true
	}
	for _, axis := range unitAxes {
		if !nearlyEqual(rotation.Rotate(axis.times(scale)), rotation.Rotate(axis).times(scale)) {
			return false
		}
	}
	return true
}

// mirrored returns q as seen in a mirror that multiplies each axis by 1 or -1.
func (q Quat) mirrored(by Vec3) Quat {
	return Quat{q.X * by.Y * by.Z, q.Y * by.X * by.Z, q.Z * by.X * by.Y, q.W}
}

func signs(v Vec3) Vec3 {
	return Vec3{math.Copysign(1, v.X), math.Copysign(1, v.Y), math.Copysign(1, v.Z)}
}

// nearlyEqual allows for rounding. It is true for NaN, which cannot be corrected.
func nearlyEqual(a, b Vec3) bool {
	distance := a.Sub(b).Length()
	return distance <= 1e-9*max(1, a.Length()) || math.IsNaN(distance)
}
