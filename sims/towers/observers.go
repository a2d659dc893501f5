package towers

import (
	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene"
)

// Each of these observers is set off by an earlier one's commands, or by those of shoot,
// and all run within the turn of shoot. The Events panel shows them as a tree, which
// leads from any coin back to the tower that earned it.

// zap passes a tower's shot on to its target.
func zap(on ecs.On[Fire], towers ecs.Query1[Tower], places ecs.Query1[scene.Transform], targets ecs.Relations[Targets], commands ecs.Commands) {
	// Another tower's shot in this same turn may have killed the target, and so ended the link.
	creep, _ := targets.Target(on.Entity())
	shooter, isTower := towers.Get(on.Entity())
	place, hasTarget := places.Get(creep)
	if !isTower || !hasTarget {
		return
	}
	commands.SpawnNamed("Beam").Relate(OwnedBy{}, on.Entity()).Insert(Beam{To: place.Get().Position}, Lifetime{ecs.Timer{Duration: 0.15}})
	commands.Entity(creep).Trigger(Hit{Damage: shooter.Get().Damage, Freezes: shooter.Get().Freezes})
}

// wound takes a hit off a creep's health. It does not know what happens after a death.
func wound(on ecs.On[Hit], creeps ecs.Query1[ecs.Mut[Health]], commands ecs.Commands) {
	row, ok := creeps.Get(on.Entity())
	if !ok {
		return
	}
	health := row.Get()
	health.Value -= on.Event().Damage
	if health.Value <= 0 {
		commands.Entity(on.Entity()).Insert(Dead{})
	} else if on.Event().Freezes {
		commands.Entity(on.Entity()).Insert(Frozen{Thaw: ecs.Timer{Duration: 1.5}})
	}
}

// dropLoot leaves a coin where a creep has died, whatever killed it. Insert Dead by hand, and see.
func dropLoot(on ecs.OnAdd[Dead], places ecs.Query1[scene.Transform], commands ecs.Commands) {
	if place, ok := places.Get(on.Entity()); ok {
		commands.SpawnNamed("Coin").DespawnOnExit(over).Insert(
			Coin{Worth: 5}, Lifetime{ecs.Timer{Duration: 20}},
			scene.Transform{Position: place.Get().Position}, scene.Sprite{Glyph: "$", Color: gold, Layer: 1},
		)
	}
}

// bury observes the same change as dropLoot. Their order does not matter, because the
// despawn is applied only after both have run.
func bury(on ecs.OnAdd[Dead], commands ecs.Commands) { commands.Despawn(on.Entity()) }
