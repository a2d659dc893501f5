package sims_test

import (
	"math"
	"testing"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene"
	"github.com/ecs-sandbox/ecs-sandbox/sims"
	"github.com/ecs-sandbox/ecs-sandbox/sims/swarm"
)

func TestSpecksKeepMovingInsideTheView(t *testing.T) {
	r := start(t, swarm.Sim, 0, sims.Params{"count": 50})
	r.frames(1)
	specks := r.having("Swing")
	var before []scene.Vec3
	for _, speck := range specks {
		before = append(before, r.position(speck))
	}
	if r.frames(2000); len(specks) != 50 {
		t.Fatalf("%d specks, want 50", len(specks))
	}
	for i, speck := range specks {
		if at := r.position(speck); at == before[i] || math.Abs(at.X) > 385 || math.Abs(at.Y) > 250 {
			t.Errorf("a speck went from %v to %v", before[i], at)
		}
	}
}
