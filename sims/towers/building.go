package towers

import (
	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene"
)

// The kinds of tower.
const laser, frost = "Laser", "Frost"

// design returns the components of one kind of tower.
func design(kind string) (Tower, scene.Sprite) {
	if kind == frost {
		return Tower{Cost: 30, Range: 100, Damage: 2, Freezes: true, Reload: ecs.Timer{Duration: 0.5, Repeat: true}},
			scene.Sprite{Glyph: "◆", Color: ice, Layer: 1}
	}
	return Tower{Cost: 20, Range: 130, Damage: 6, Reload: ecs.Timer{Duration: 0.6, Repeat: true}},
		scene.Sprite{Glyph: "▲", Color: green, Layer: 1}
}

func spawnTower(commands ecs.Commands, kind string, at scene.Vec3, owner ecs.Entity) {
	tower, sprite := design(kind)
	commands.SpawnNamed(kind).Insert(tower, sprite, scene.Transform{Position: at}).Relate(OwnedBy{}, owner)
}

var directions = []struct {
	letter, arrow ecs.Key
	step          scene.Vec3
}{
	{ecs.KeyW, ecs.ArrowUp, tileAt(0, 1)}, {ecs.KeyA, ecs.ArrowLeft, tileAt(-1, 0)},
	{ecs.KeyS, ecs.ArrowDown, tileAt(0, -1)}, {ecs.KeyD, ecs.ArrowRight, tileAt(1, 0)},
}

// walk takes one step for a tap, and more while the key is held. The second step waits
// long, because most terminals cannot tell a tap from a short hold.
func walk(time ecs.Res[ecs.Time], input ecs.Res[ecs.Input], builders ecs.Query2[ecs.Mut[Builder], ecs.Mut[scene.Transform]]) {
	keys := input.Get()
	for _, row := range builders.All() {
		builder, transform := row.Get()
		builder.Stride = max(0, builder.Stride-time.Get().Delta)
		for _, direction := range directions {
			switch {
			case keys.IsKeyPressed(direction.letter) || keys.IsKeyPressed(direction.arrow):
				builder.Stride = 0.75
			case builder.Stride == 0 && (keys.IsKeyDown(direction.letter) || keys.IsKeyDown(direction.arrow)):
				builder.Stride = 0.08
			default:
				continue
			}
			if to := transform.Position.Add(direction.step); isInField(to) {
				transform.Position = to
			}
		}
	}
}

func collect(builders ecs.Query2[Builder, scene.Transform], coins ecs.Query2[Coin, scene.Transform], score ecs.ResMut[Score], commands ecs.Commands) {
	for _, row := range builders.All() {
		_, builder := row.Get()
		for entity, row := range coins.All() {
			if coin, place := row.Get(); distance(builder, place) < 1.5*tile {
				score.Get().Gold += coin.Worth
				commands.Despawn(entity)
			}
		}
	}
}

// trade builds or sells a tower where the builder stands. A relation can be followed
// from either end, so the builder needs no list of what it owns.
func trade(
	input ecs.Res[ecs.Input], builders ecs.Query2[ecs.Mut[Builder], scene.Transform], towers ecs.Query2[Tower, scene.Transform],
	owners ecs.Relations[OwnedBy], score ecs.ResMut[Score], commands ecs.Commands,
) {
	keys, purse := input.Get(), score.Get()
	for entity, row := range builders.All() {
		builder, here := row.Get()
		standing, refund := towerAt(here, owners.Sources(entity), towers)
		planned, _ := design(builder.Kind)
		switch {
		case keys.IsKeyPressed("Digit1"):
			builder.Kind = laser
		case keys.IsKeyPressed("Digit2"):
			builder.Kind = frost
		case keys.IsKeyPressed(ecs.KeyX) && standing != 0:
			purse.Gold += refund
			commands.Despawn(standing)
		case keys.IsKeyPressed(ecs.Space) && standing == 0 && !isOnRoad(here.Position) && purse.Gold >= planned.Cost:
			purse.Gold -= planned.Cost
			spawnTower(commands, builder.Kind, here.Position, entity)
		}
	}
}

// towerAt returns the owned tower that stands here, or zero, and what it sells for.
func towerAt(here scene.Transform, owned []ecs.Entity, towers ecs.Query2[Tower, scene.Transform]) (_ ecs.Entity, refund int) {
	for _, entity := range owned {
		if row, ok := towers.Get(entity); ok {
			if tower, site := row.Get(); distance(here, site) < tile/2 {
				return entity, tower.Cost / 2
			}
		}
	}
	return 0, 0
}
