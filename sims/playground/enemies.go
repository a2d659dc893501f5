package playground

import (
	"context"
	"math"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene"
)

const enemyPrefab = "enemy.esprefab"

// loadFirstEnemy is async, because it takes a context. It may block, here on a
// file, and every later system waits for it.
func loadFirstEnemy(ctx context.Context, prefabs scene.Prefabs, commands ecs.Commands) error {
	enemy, err := prefabs.Instantiate(enemyPrefab)
	if err != nil {
		return err
	}
	commands.Entity(enemy).Insert(scene.At(0, halfHeight))
	return ctx.Err()
}

// roomForMore is a run condition: while it is false, spawnEnemies is skipped.
func roomForMore(rules ecs.Res[Rules], enemies ecs.Query1[Enemy]) bool {
	return enemies.Count() < rules.Get().MaxEnemies
}

// spawnEnemies lets one in at a random place on the edge. Rand is seeded and part
// of the world, so the same places come up in every run.
func spawnEnemies(
	time ecs.Res[ecs.Time], rules ecs.Res[Rules], rand ecs.ResMut[ecs.Rand], waited ecs.Local[float64],
	prefabs scene.Prefabs, commands ecs.Commands,
) error {
	const secondsToFillArena = 8
	*waited.Get() += time.Get().Delta
	if *waited.Get() < secondsToFillArena/float64(rules.Get().MaxEnemies) {
		return nil
	}
	*waited.Get() = 0

	enemy, err := prefabs.Instantiate(enemyPrefab)
	if err != nil {
		return err
	}
	sin, cos := math.Sincos(rand.Get().Range(0, 2*math.Pi))
	toEdge := 1 / max(math.Abs(sin), math.Abs(cos))
	commands.Entity(enemy).Insert(scene.At(cos*toEdge*halfWidth, sin*toEdge*halfHeight))
	return nil
}

type newcomers struct {
	ecs.Query1[ecs.Mut[Speed]]
	_ ecs.Added[Enemy]
}

// toughen sees each enemy just once, when it is new: the higher the score, the faster it is.
func toughen(score ecs.Res[Score], newcomers newcomers) {
	for _, row := range newcomers.All() {
		row.Get().Value += min(float64(score.Get().Value)/4, 120)
	}
}

type (
	players struct {
		ecs.Query1[scene.Transform]
		_ ecs.With[Player]
	}
	chasers struct {
		ecs.Query3[scene.Transform, Speed, ecs.Mut[scene.Velocity]]
		_ ecs.With[Enemy]
	}
)

// chase bends each enemy's Velocity towards the Player. It moves nothing: move does.
func chase(time ecs.Res[ecs.Time], players players, chasers chasers) {
	const agility = 2
	_, player, ok := players.Single()
	if !ok {
		return
	}
	for _, row := range chasers.All() {
		transform, speed, velocity := row.Get()
		wanted := player.Get().Position.Sub(transform.Position).Normalize().Scale(speed.Value)
		velocity.Linear = velocity.Linear.Add(wanted.Sub(velocity.Linear).Scale(agility * time.Get().Delta))
	}
}
