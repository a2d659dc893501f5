package towers

import (
	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene"
)

// sendCreep keeps no time of its own. Its condition lets it run every so often.
func sendCreep(siege ecs.ResMut[Siege], commands ecs.Commands) {
	plan := siege.Get()
	if plan.CreepsToCome == 0 {
		return
	}
	plan.CreepsToCome--
	wave := float64(plan.Wave)
	speed, health := 75+3*wave, 14+4*wave+wave*wave
	if isRunner := plan.CreepsToCome%4 == 3; isRunner {
		speed, health = 1.7*speed, 0.6*health
	}
	commands.SpawnNamed("Creep").DespawnOnExit(over).Insert(Creep{Speed: speed}, Health{health, health})
}

// march moves every creep. Frozen is optional: it does not narrow the query, and is nil where a creep lacks it.
func march(
	time ecs.Res[ecs.Time], creeps ecs.Query3[ecs.Mut[Creep], ecs.Mut[scene.Transform], ecs.Optional[Frozen]],
	score ecs.ResMut[Score], commands ecs.Commands,
) {
	for entity, row := range creeps.All() {
		creep, transform, frozen := row.Get()
		speed := creep.Speed
		if frozen != nil {
			speed /= 2.5
		}
		creep.Walked += speed * time.Get().Delta
		position, onTheWay := alongRoad(creep.Walked)
		transform.Position = position
		if !onTheWay {
			score.Get().Lives--
			commands.Despawn(entity)
		}
	}
	if score.Get().Lives <= 0 {
		commands.SetState(over)
	}
}

// aim links each tower to the creep in its range that has come furthest. It never has
// to ask whether a target is still alive, since a despawn removes the link.
func aim(towers ecs.Query2[Tower, scene.Transform], creeps ecs.Query2[Creep, scene.Transform], targets ecs.Relations[Targets], commands ecs.Commands) {
	for entity, row := range towers.All() {
		tower, site := row.Get()
		var leader ecs.Entity
		furthest := -1.0
		for candidate, row := range creeps.All() {
			if creep, place := row.Get(); distance(site, place) <= tower.Range && creep.Walked > furthest {
				leader, furthest = candidate, creep.Walked
			}
		}
		switch current, aiming := targets.Target(entity); {
		case leader != 0 && leader != current:
			commands.Entity(entity).Relate(Targets{}, leader)
		case leader == 0 && aiming:
			commands.Entity(entity).Unrelate(Targets{})
		}
	}
}

// aiming is a query for the towers that have a target.
type aiming struct {
	ecs.Query1[ecs.Mut[Tower]]
	_ ecs.With[Targets]
}

// shoot only says that a tower fires. All that follows from it is in observers.go.
func shoot(time ecs.Res[ecs.Time], towers aiming, commands ecs.Commands) {
	for entity, row := range towers.All() {
		if row.Get().Reload.Tick(time.Get().Delta) {
			commands.Entity(entity).Trigger(Fire{})
		}
	}
}

func thaw(time ecs.Res[ecs.Time], creeps ecs.Query1[ecs.Mut[Frozen]], commands ecs.Commands) {
	for entity, row := range creeps.All() {
		if row.Get().Thaw.Tick(time.Get().Delta) {
			commands.Entity(entity).Remove(Frozen{})
		}
	}
}

func expire(time ecs.Res[ecs.Time], things ecs.Query1[ecs.Mut[Lifetime]], commands ecs.Commands) {
	for entity, row := range things.All() {
		if row.Get().Timer.Tick(time.Get().Delta) {
			commands.Despawn(entity)
		}
	}
}
