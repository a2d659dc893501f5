package sims_test

import (
	"testing"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene"
	"github.com/ecs-sandbox/ecs-sandbox/sims"
	"github.com/ecs-sandbox/ecs-sandbox/sims/fireworks"
)

func TestAClickedRocketBurstsThereAndLeavesNothing(t *testing.T) {
	r := start(t, fireworks.Sim, 0, sims.Params{"rate": 0, "sparks": 100})
	r.frames(1)
	empty, target := r.view.Count(), scene.Vec3{X: -120, Y: 90}
	r.app.SendInput(ecs.InputEvent{Kind: ecs.Point, X: target.X, Y: target.Y})
	if r.hold(ecs.MouseLeft, 1); r.count("Rocket") != 0 {
		t.Error("Launch was read in the frame that sent it")
	}
	r.frames(1)
	rocket := r.named("Rocket")
	var last scene.Vec3
	for ; r.world.Valid(rocket); r.frames(1) {
		last = r.position(rocket)
	}
	if last.Sub(target).Length() > 10 {
		t.Errorf("it burst at %v, want %v", last, target)
	}
	before := r.view.Count()
	if r.frames(1); r.view.Count() < before+99 {
		t.Errorf("the burst took the world from %d entities to %d", before, r.view.Count())
	}
	r.until("the sky to empty", 200, func() bool { return r.view.Count() == empty })
}

func TestACracklingSparkEndsInGlitter(t *testing.T) {
	r := start(t, fireworks.Sim, 0, sims.Params{"rate": 0})
	r.world.Spawn(fireworks.Crackles{}, fireworks.Lifetime{Span: 1}, scene.At(0, 0))
	if r.frames(2); r.count("Lifetime") != 5 || r.count("Crackles") != 0 {
		t.Errorf("%d sparks, of which %d crackle", r.count("Lifetime"), r.count("Crackles"))
	}
}
