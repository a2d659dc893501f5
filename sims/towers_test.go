package sims_test

import (
	"testing"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene"
	"github.com/ecs-sandbox/ecs-sandbox/sims/towers"
)

func (r run) tap(keys ...ecs.Key) {
	for _, key := range keys {
		r.hold(key, 1)
		r.frames(2)
	}
}

func (r run) isIn(state, value string) bool {
	for _, s := range r.view.States() {
		if s.Name == state {
			return s.Current == value
		}
	}
	return false
}

func TestTowersBuildSellAndEarn(t *testing.T) {
	r := start(t, towers.Sim, 0, nil)
	gold := func() int { return ecs.Resource[towers.Score](r.world).Gold }
	r.frames(1)
	r.tap(ecs.Space, ecs.KeyS, ecs.Space)
	if r.count("Tower") != 2 {
		t.Fatal("a tower was built on the road")
	}
	r.tap(ecs.KeyS, ecs.KeyD, "Digit2", ecs.Space, ecs.KeyS, ecs.Space)
	if r.count("Tower") != 3 || gold() != 10 || r.view.Find("Frost") == 0 {
		t.Fatalf("40 gold bought %d towers, and left %d", r.count("Tower")-2, gold())
	}
	r.tap(ecs.KeyW, ecs.KeyX)
	if r.count("Tower") != 2 || gold() != 25 {
		t.Fatalf("a sale left %d towers and %d gold", r.count("Tower"), gold())
	}
	r.until("a coin", 2000, func() bool { return r.count("Coin") > 0 })
	coin := r.named("Coin")
	ecs.Set(r.world, r.named("Builder"), ecs.Get[scene.Transform](r.world, coin))
	r.frames(1)
	if r.view.Valid(coin) || gold() != 30 {
		t.Errorf("on a coin, the builder has %d gold", gold())
	}
}

func TestTowersEndAndBeginAfresh(t *testing.T) {
	r := start(t, towers.Sim, 0, nil)
	r.frames(1)
	r.tap(ecs.Space)
	atFirst := r.view.Count()
	r.until("the keep to fall", 10_000, func() bool { return r.isIn("Game", "over") })
	r.tap(ecs.Space)
	if !r.isIn("Game", "playing") || !r.isIn("Wave", "calm") || r.view.Count() != atFirst {
		t.Errorf("the second game has %v and %d entities, and the first had %d", r.view.States(), r.view.Count(), atFirst)
	}
}
