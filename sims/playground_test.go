package sims_test

import (
	"math"
	"testing"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene"
	"github.com/ecs-sandbox/ecs-sandbox/sims/playground"
)

func TestPlayerWalksAt200UnitsASecond(t *testing.T) {
	for key, want := range map[ecs.Key]scene.Vec3{
		ecs.KeyD: {X: 100}, ecs.KeyA: {X: -100}, ecs.KeyW: {Y: 100}, ecs.KeyS: {Y: -100},
		ecs.ArrowRight: {X: 100}, ecs.ArrowLeft: {X: -100}, ecs.ArrowUp: {Y: 100}, ecs.ArrowDown: {Y: -100},
	} {
		r := start(t, playground.Sim, 0, nil)
		r.hold(key, 30)
		r.frames(30)
		if got := r.position(r.named("Player")); got.Sub(want).Length() > 0.01 {
			t.Errorf("%s leads to %v, want %v", key, got, want)
		}
		r.hold(key, 300)
		if far := r.position(r.named("Player")).Length(); far < 300 || far > 600 {
			t.Errorf("%s meets the edge %v units away", key, far)
		}
	}
}

func TestBulletsKillTheFirstEnemyAndScore(t *testing.T) {
	r := start(t, playground.Sim, 0, nil)
	r.hold(ecs.Space, 1)
	if r.count("Bullet") != 1 || r.count("Enemy") != 1 {
		t.Fatalf("frame 1 has %d bullets and %d enemies, want one of each", r.count("Bullet"), r.count("Enemy"))
	}
	enemy := r.named("Enemy")
	r.hold(ecs.Space, 50)
	if score := ecs.Resource[playground.Score](r.world).Value; r.world.Valid(enemy) || score != 10 {
		t.Errorf("the enemy is alive: %v, and the score is %d", r.world.Valid(enemy), score)
	}
	if text := ecs.Get[scene.Text](r.world, r.named("ScoreText")).Content; text != "score 10" {
		t.Errorf("the screen says %q", text)
	}
}

func TestAnIdlePlayerIsKnockedOutButNeverMoved(t *testing.T) {
	r := start(t, playground.Sim, 0, nil)
	r.frames(1)
	player, bar := r.named("Player"), r.named("HealthBar")
	shown := func() float64 { return ecs.Get[scene.ProgressBar](r.world, bar).Value }
	r.until("the bar to run low", 6000, func() bool { return shown() <= 0.2 })
	if health := ecs.Get[playground.Health](r.world, player); shown() != health.Value/health.Max {
		t.Errorf("the bar shows %v for %v", shown(), health)
	}
	r.until("the bar to refill", 6000, func() bool { return shown() == 1 })
	if at := r.position(player); at != (scene.Vec3{}) {
		t.Errorf("the Player was pushed to %v", at)
	}
}

func TestTheDroneFollowsThePlayer(t *testing.T) {
	r := start(t, playground.Sim, 0, nil)
	r.hold(ecs.KeyD, 100)
	if distance := r.position(r.named("Drone")).Sub(r.position(r.named("Player"))).Length(); math.Abs(distance-90) > 1e-6 {
		t.Errorf("the drone is %v from the Player", distance)
	}
}
