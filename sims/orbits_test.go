package sims_test

import (
	"math"
	"testing"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene"
	"github.com/ecs-sandbox/ecs-sandbox/sims/orbits"
)

func TestTheMoonMovesWithoutItsTransformChanging(t *testing.T) {
	r := start(t, orbits.Sim, 0, nil)
	r.frames(1)
	moon := r.named("Moon")
	local, was := ecs.Get[scene.Transform](r.world, moon), r.position(moon)
	r.frames(200)
	if ecs.Get[scene.Transform](r.world, moon) != local || r.position(moon).Sub(was).Length() < 100 {
		t.Errorf("the Moon went from %v to %v, with the Transform %v", was, r.position(moon), local)
	}
}

func TestSpacePassesTheMoonToEachPlanet(t *testing.T) {
	r := start(t, orbits.Sim, 0, nil)
	for _, planet := range []string{"Jupiter", "Mercury", "Earth"} {
		r.hold(ecs.Space, 20)
		if distance := r.position(r.named("Moon")).Sub(r.position(r.named(planet))).Length(); math.Abs(distance-36) > 1e-6 {
			t.Errorf("the Moon is %v from %s", distance, planet)
		}
	}
}
