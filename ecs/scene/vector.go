package scene

import "math"

// A Vec2 is a size or a point on the plane.
type Vec2 struct{ X, Y float64 }

// A Vec3 is a point or a direction. Z points out of the screen.
type Vec3 struct{ X, Y, Z float64 }

// Add returns v + other.
func (v Vec3) Add(other Vec3) Vec3 { return Vec3{v.X + other.X, v.Y + other.Y, v.Z + other.Z} }

// Sub returns v - other.
func (v Vec3) Sub(other Vec3) Vec3 { return Vec3{v.X - other.X, v.Y - other.Y, v.Z - other.Z} }

// Scale returns v times a factor.
func (v Vec3) Scale(factor float64) Vec3 { return Vec3{v.X * factor, v.Y * factor, v.Z * factor} }

// Length returns how long v is.
func (v Vec3) Length() float64 { return math.Sqrt(v.X*v.X + v.Y*v.Y + v.Z*v.Z) }

// Normalize returns v with a length of one, or zero if v is zero.
func (v Vec3) Normalize() Vec3 {
	if length := v.Length(); length > 0 {
		return v.Scale(1 / length)
	}
	return Vec3{}
}

func (v Vec3) times(other Vec3) Vec3 { return Vec3{v.X * other.X, v.Y * other.Y, v.Z * other.Z} }

func (v Vec3) cross(other Vec3) Vec3 {
	return Vec3{v.Y*other.Z - v.Z*other.Y, v.Z*other.X - v.X*other.Z, v.X*other.Y - v.Y*other.X}
}

// A Quat is a rotation, as a quaternion. On the plane, [RotationZ] and [Quat.AngleZ]
// are all that you need of it.
type Quat struct{ X, Y, Z, W float64 }

// RotationZ returns the rotation that turns counterclockwise by an angle in radians.
func RotationZ(angle float64) Quat {
	sin, cos := math.Sincos(angle / 2)
	return Quat{Z: sin, W: cos}
}

// AngleZ returns how far q turns counterclockwise on the plane, in radians from -π to π.
func (q Quat) AngleZ() float64 {
	right := q.Rotate(Vec3{X: 1})
	return math.Atan2(right.Y, right.X)
}

// Mul returns the rotation that applies other and then q.
func (q Quat) Mul(other Quat) Quat {
	a, b := Vec3{q.X, q.Y, q.Z}, Vec3{other.X, other.Y, other.Z}
	axis := b.Scale(q.W).Add(a.Scale(other.W)).Add(a.cross(b))
	return Quat{axis.X, axis.Y, axis.Z, q.W*other.W - a.X*b.X - a.Y*b.Y - a.Z*b.Z}
}

// Rotate returns v turned by q.
func (q Quat) Rotate(v Vec3) Vec3 {
	axis := Vec3{q.X, q.Y, q.Z}
	twice := axis.cross(v).Scale(2)
	return v.Add(twice.Scale(q.W)).Add(axis.cross(twice))
}
