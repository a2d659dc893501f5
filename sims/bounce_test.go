package sims_test

import (
	"testing"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene"
	"github.com/ecs-sandbox/ecs-sandbox/sims/bounce"
)

func TestBothSidesAgreeAtOneStepAFrame(t *testing.T) {
	r := start(t, bounce.Sim, 0, nil)
	r.frames(590)
	left, right := r.having("PerFrame"), r.having("PerStep")
	if len(left) != 5 || len(right) != 5 || r.count("Fallen") != 0 {
		t.Fatalf("%d and %d balls, of which %d fell", len(left), len(right), r.count("Fallen"))
	}
	for i := range left {
		if a, b := ecs.Get[scene.Transform](r.world, left[i]), ecs.Get[scene.Transform](r.world, right[i]); a != b {
			t.Errorf("ball %d is at %v and at %v", i, a.Position, b.Position)
		}
	}
}

func TestALowFrameRateBreaksOnlyTheUpdateSide(t *testing.T) {
	for _, rate := range []int{10, 30} {
		r := start(t, bounce.Sim, 0, nil)
		r.framesOf(time.Second/time.Duration(rate), 5*rate)
		if r.count("Fallen") == 0 {
			t.Errorf("no ball fell at %d frames a second", rate)
		}
		for _, ball := range r.having("Fallen") {
			if ecs.Has[bounce.PerStep](r.world, ball) {
				t.Errorf("a FixedUpdate ball fell at %d frames a second", rate)
			}
		}
		if r.hold(ecs.Space, 1); r.count("Fallen") != 0 {
			t.Error("Space does not bring the balls back")
		}
	}
}
