package scene_test

import (
	"math"
	"testing"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene"
)

func TestVectors(t *testing.T) {
	v := scene.Vec3{X: 2, Y: 3, Z: 6}
	equal(t, v.Length(), 7)
	equal(t, v.Add(v), v.Scale(2))
	equal(t, v.Sub(scene.Vec3{X: 1, Y: 1, Z: 1}), scene.Vec3{X: 1, Y: 2, Z: 5})
	near(t, v.Normalize().Scale(7), v)
	equal(t, scene.Vec3{}.Normalize(), scene.Vec3{})
}

func TestRotations(t *testing.T) {
	right, up, out := scene.Vec3{X: 1}, scene.Vec3{Y: 1}, scene.Vec3{Z: 1}
	aboutZ, aboutX := scene.RotationZ(math.Pi/2), scene.Quat{X: math.Sqrt2 / 2, W: math.Sqrt2 / 2}
	near(t, aboutZ.Rotate(right), up)
	near(t, aboutX.Mul(aboutZ).Rotate(right), out)
	near(t, aboutZ.Mul(aboutX).Rotate(right), up)
	for angle, want := range map[float64]float64{0: 0, 1: 1, -3: -3, 4: 4 - 2*math.Pi} {
		if got := scene.RotationZ(angle).AngleZ(); math.Abs(got-want) > 1e-9 {
			t.Errorf("an angle of %v comes back as %v", angle, got)
		}
	}
}
