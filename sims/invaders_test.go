package sims_test

import (
	"testing"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/sims"
	"github.com/ecs-sandbox/ecs-sandbox/sims/invaders"
)

func TestTheDemoClearsAWaveByItself(t *testing.T) {
	r := start(t, invaders.Sim, 0, sims.Params{"lives": 9})
	game := ecs.Resource[invaders.Game](r.world)
	r.until("wave 2", 5000, func() bool { return game.Wave == 2 })
	if game.Phase != "demo" || game.Score < 7*(10+20+30) || r.count("Invader") != 21 || r.count("Fleet") != 1 {
		t.Errorf("%+v, with %d invaders in %d fleets", *game, r.count("Invader"), r.count("Fleet"))
	}
}

func TestAGameIsPlayedLostAndRestarted(t *testing.T) {
	r := start(t, invaders.Sim, 0, nil)
	game := ecs.Resource[invaders.Game](r.world)
	r.frames(300)
	for range 2 {
		r.hold(ecs.Space, 1)
		if game.Phase != "playing" || game.Score != 0 || game.Lives != 3 || game.Wave != 1 || r.count("Target") != 21+18+1 {
			t.Fatalf("a new game is %+v, with %d targets", *game, r.count("Target"))
		}
		r.hold(ecs.ArrowLeft, 30)
		if x := r.position(r.named("Cannon")).X; x > -129 || x < -131 {
			t.Errorf("the cannon is at %v, want -130", x)
		}
		r.hold(ecs.Space, 300)
		if game.Score == 0 {
			t.Error("five seconds of fire scored nothing")
		}
		r.until("the end", 20_000, func() bool { return game.Phase == "over" })
		fleet := r.position(r.named("Fleet"))
		if r.frames(120); r.position(r.named("Fleet")) != fleet {
			t.Error("the fleet marches on after the end")
		}
	}
	r.until("the demo", 600, func() bool { return game.Phase == "demo" })
}
