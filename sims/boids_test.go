package sims_test

import (
	"testing"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene"
	"github.com/ecs-sandbox/ecs-sandbox/sims"
	"github.com/ecs-sandbox/ecs-sandbox/sims/boids"
)

// agreement is 1 if all birds fly as their neighbours do, and near 0 if at random.
func agreement(r run) float64 {
	sum, pairs := 0.0, 0.0
	birds := r.having("Boid")
	for i, a := range birds {
		for _, b := range birds[:i] {
			if r.position(a).Sub(r.position(b)).Length() < 55 {
				u, v := ecs.Get[boids.Boid](r.world, a).Velocity.Normalize(), ecs.Get[boids.Boid](r.world, b).Velocity.Normalize()
				sum, pairs = sum+u.X*v.X+u.Y*v.Y, pairs+1
			}
		}
	}
	return sum / pairs
}

func TestAlignmentMakesAFlock(t *testing.T) {
	with, without := start(t, boids.Sim, 0, sims.Params{"count": 150}), start(t, boids.Sim, 0, sims.Params{"count": 150, "alignment": 0})
	with.frames(400)
	without.frames(400)
	if agreement(with) < 0.7 || agreement(without) > 0.5 {
		t.Errorf("neighbours agree by %.2f with alignment, and by %.2f without", agreement(with), agreement(without))
	}
}

func TestTheHawkFollowsTheMouseAndBirdsKeepAway(t *testing.T) {
	r := start(t, boids.Sim, 0, sims.Params{"count": 300})
	pointer := scene.Vec3{X: 100, Y: -50}
	r.app.SendInput(ecs.InputEvent{Kind: ecs.Point, X: pointer.X, Y: pointer.Y})
	r.frames(200)
	if at := r.position(r.named("Hawk")); at.Sub(pointer).Length() > 1 {
		t.Fatalf("the hawk is at %v", at)
	}
	for _, bird := range r.having("Boid") {
		if distance := r.position(bird).Sub(pointer).Length(); distance < 55 {
			t.Errorf("a bird is %.0f from the hawk", distance)
		}
	}
}
