package scene

import "github.com/ecs-sandbox/ecs-sandbox/ecs"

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

// apply returns where child is, if t is where its parent is.
func (t Transform) apply(child Transform) Transform {
	return Transform{
		Position: t.Position.Add(t.Rotation.Rotate(child.Position.times(t.Scale))),
		Rotation: t.Rotation.Mul(child.Rotation),
		Scale:    t.Scale.times(child.Scale),
	}
}

// A WorldTransform is an entity's Transform with those of its ancestors applied.
// It comes and goes with Transform.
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

type (
	roots struct {
		ecs.Query2[Transform, ecs.Mut[WorldTransform]]
		_ ecs.Without[ecs.Parent]
	}
	founders struct {
		ecs.Query1[ecs.Children]
		_ ecs.Without[ecs.Parent]
	}
	placed = ecs.Query2[Transform, ecs.Mut[WorldTransform]]
	family = ecs.Query1[ecs.Children]
)

// propagateTransforms works out every WorldTransform, from the roots down.
func propagateTransforms(roots roots, founders founders, placed placed, family family) {
	for batch := range roots.Batches() {
		world := ecs.Column[WorldTransform](batch)
		for i, local := range ecs.Column[Transform](batch) {
			world[i] = WorldTransform(local)
		}
	}
	for founder := range founders.All() {
		propagate(founder, Transform{}.Defaults(), placed, family)
	}
}

// propagate places e and its descendants. An entity without a Transform is where its parent is.
func propagate(e ecs.Entity, at Transform, placed placed, family family) {
	if row, ok := placed.Get(e); ok {
		local, world := row.Get()
		at = at.apply(local)
		*world = WorldTransform(at)
	}
	if row, ok := family.Get(e); ok {
		for _, child := range row.Get().Entities {
			propagate(child, at, placed, family)
		}
	}
}
