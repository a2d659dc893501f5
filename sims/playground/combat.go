package playground

import (
	"math"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene"
)

// Two things touch when they are this close.
const reach = 40

// move serves enemies, bullets and sparks alike: whatever has a Velocity.
func move(time ecs.Res[ecs.Time], bodies ecs.Query2[ecs.Mut[scene.Transform], scene.Velocity]) {
	for _, row := range bodies.All() {
		transform, velocity := row.Get()
		transform.Position = transform.Position.Add(velocity.Linear.Scale(time.Get().Delta))
	}
}

type targets struct {
	ecs.Query1[scene.Transform]
	_ ecs.With[Enemy]
}

// hit only reports what a bullet has touched. What follows is up to damage.
func hit(bullets ecs.Query2[scene.Transform, Bullet], targets targets, damages ecs.EventWriter[Damage], commands ecs.Commands) {
	for entity, row := range bullets.All() {
		transform, bullet := row.Get()
		for enemy, target := range targets.All() {
			if target.Get().Position.Sub(transform.Position).Length() < reach {
				damages.Send(Damage{Target: enemy, Amount: bullet.Harm})
				commands.Despawn(entity)
				break
			}
		}
	}
}

type (
	// A drone's Transform is relative to the Player. Its WorldTransform says where it really is.
	drones struct {
		ecs.Query1[scene.WorldTransform]
		_ ecs.With[Orbit]
	}
	rammers struct {
		ecs.Query2[scene.Transform, ecs.Mut[scene.Velocity]]
		_ ecs.With[Enemy]
	}
)

// bump throws enemies back. One that runs into the Player hurts it, and one that
// runs into the drone hurts itself.
func bump(rammers rammers, players players, drones drones, damages ecs.EventWriter[Damage]) {
	for enemy, row := range rammers.All() {
		transform, velocity := row.Get()
		for player, obstacle := range players.All() {
			if rebound(velocity, transform.Position.Sub(obstacle.Get().Position)) {
				damages.Send(Damage{Target: player, Amount: 10})
			}
		}
		for _, obstacle := range drones.All() {
			if rebound(velocity, transform.Position.Sub(obstacle.Get().Position)) {
				damages.Send(Damage{Target: enemy, Amount: 25})
			}
		}
	}
}

// rebound turns a body away from an obstacle, if it is in reach and still closing in.
func rebound(velocity *scene.Velocity, away scene.Vec3) bool {
	closing := velocity.Linear.X*away.X+velocity.Linear.Y*away.Y < 0
	if !closing || away.Length() >= reach {
		return false
	}
	velocity.Linear = away.Normalize().Scale(500)
	return true
}

// damage reads the events that were sent during the last frame.
func damage(
	damages ecs.EventReader[Damage], victims ecs.Query3[scene.Transform, ecs.Mut[Health], scene.Sprite],
	enemies ecs.Query1[Enemy], commands ecs.Commands,
) {
	for event := range damages.All() {
		row, alive := victims.Get(event.Target)
		if !alive {
			continue // It was despawned while the event was on its way.
		}
		transform, health, sprite := row.Get()
		if health.Value <= 0 {
			continue // An earlier event has finished it, and its despawn is still in the queue.
		}
		health.Value = max(0, health.Value-event.Amount)
		sparks := 5
		if _, isEnemy := enemies.Get(event.Target); isEnemy && health.Value == 0 {
			commands.Despawn(event.Target)
			sparks = 14
		}
		scatter(commands, sparks, transform.Position, sprite.Color)
	}
}

func scatter(commands ecs.Commands, sparks int, from scene.Vec3, color scene.Color) {
	for i := range sparks {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(sparks))
		commands.SpawnNamed("Spark").Insert(
			Lifetime{0.4},
			scene.Transform{Position: from},
			scene.Velocity{Linear: scene.Vec3{X: cos, Y: sin}.Scale(260)},
			scene.Sprite{Size: scene.Vec2{X: 1, Y: 1}, Color: color},
		)
	}
}

// expire keeps the world small: bullets that miss, and sparks, do not fly for ever.
func expire(time ecs.Res[ecs.Time], mortals ecs.Query1[ecs.Mut[Lifetime]], commands ecs.Commands) {
	for entity, row := range mortals.All() {
		lifetime := row.Get()
		lifetime.Seconds -= time.Get().Delta
		if lifetime.Seconds <= 0 {
			commands.Despawn(entity)
		}
	}
}

type playerHealth struct {
	ecs.Query1[ecs.Mut[Health]]
	_ ecs.With[Player]
	_ ecs.Changed[Health]
}

// keepScore needs no event to hear of a kill: Removed lists the entities that have
// stopped being enemies. A knocked-out Player loses the score, and plays on.
func keepScore(defeated ecs.Removed[Enemy], hurt playerHealth, score ecs.ResMut[Score], log ecs.Log) {
	score.Get().Value += 10 * defeated.Count()
	for _, row := range hurt.All() {
		if health := row.Get(); health.Value <= 0 {
			log.Printf("knocked out with %d points", score.Get().Value)
			health.Value, score.Get().Value = health.Max, 0
		}
	}
}
