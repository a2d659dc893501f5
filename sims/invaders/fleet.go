package invaders

import (
	"math"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene"
)

const columns, columnWidth, rowHeight = 7, 88, 48

type (
	parents struct {
		ecs.Query1[scene.Transform]
		_ ecs.With[ecs.Children]
	}
	invaders struct {
		ecs.Query2[ecs.Parent, scene.Transform]
		_ ecs.With[Invader]
	}
)

// place says where a child is now. Its WorldTransform would be a frame old, however
// many fixed steps that is, and the game would depend on the frame rate.
func (p parents) place(parent ecs.Parent, child scene.Transform) scene.Vec3 {
	if row, ok := p.Get(parent.Entity); ok {
		return row.Get().Position.Add(child.Position)
	}
	return child.Position
}

// nextWave replaces the empty fleet with a full one.
func nextWave(game ecs.ResMut[Game], old ecs.Query1[Fleet], prefabs scene.Prefabs, commands ecs.Commands) error {
	for fleet := range old.All() {
		commands.Despawn(fleet)
	}
	game.Get().Wave++
	fleet := commands.SpawnNamed("Fleet").Insert(Piece{}, Fleet{Direction: 1}, scene.At(0, 170)).ID()
	for row, prefab := range []string{"squid.esprefab", "crab.esprefab", "octopus.esprefab"} {
		for column := range columns {
			invader, err := prefabs.Instantiate(prefab)
			if err != nil {
				return err
			}
			commands.Entity(invader).SetParent(fleet).Insert(scene.At(float64(column-columns/2)*columnWidth, -float64(row)*rowHeight))
		}
	}
	return nil
}

// march steps the fleet sideways, or down at the edge. The fewer are left, the faster it goes.
func march(
	time ecs.Res[ecs.Time], game ecs.Res[Game], fleets ecs.Query3[ecs.Mut[Fleet], ecs.Mut[scene.Transform], ecs.Children],
	crew ecs.Query3[Invader, scene.Transform, ecs.Mut[scene.Sprite]],
) {
	const stride, edge = 22, halfWidth - 40
	for _, row := range fleets.All() {
		fleet, transform, children := row.Get()
		stepsPerSecond := 0.8 + 0.4*float64(game.Get().Wave) + 14/float64(len(children.Entities)+1)
		fleet.Progress += stepsPerSecond * time.Get().Delta
		if fleet.Progress < 1 {
			continue
		}
		fleet.Progress = 0
		fleet.Steps++

		atEdge := false
		for _, member := range crew.All() {
			invader, seat, sprite := member.Get()
			sprite.Glyph = invader.Poses[fleet.Steps&1]
			atEdge = atEdge || (transform.Position.X+seat.Position.X)*fleet.Direction+stride > edge
		}
		if atEdge {
			transform.Position.Y -= rowHeight / 2
			fleet.Direction = -fleet.Direction
		} else {
			transform.Position.X += stride * fleet.Direction
		}
	}
}

// bomb gives every invader a small chance to fire.
func bomb(time ecs.Res[ecs.Time], game ecs.Res[Game], parents parents, invaders invaders, rand ecs.ResMut[ecs.Rand], commands ecs.Commands) {
	bombsPerSecond := 0.7 * math.Sqrt(float64(game.Get().Wave))
	chance := bombsPerSecond * time.Get().Delta / float64(invaders.Count())
	for _, row := range invaders.All() {
		if rand.Get().Float64() < chance {
			commands.SpawnNamed("Bomb").Insert(
				Piece{}, Shot{Side: aliens}, scene.Transform{Position: parents.place(row.Get())}, scene.Velocity{Linear: scene.Vec3{Y: -190}},
				scene.Sprite{Glyph: "¦", Color: scene.RGB(0xff875f)},
			)
		}
	}
}

// sendSaucer needs only the prefab, which says where it starts and how it flies.
func sendSaucer(time ecs.Res[ecs.Time], waited ecs.Local[float64], prefabs scene.Prefabs) error {
	if *waited.Get() += time.Get().Delta; *waited.Get() < 16 {
		return nil
	}
	*waited.Get() = 0
	_, err := prefabs.Instantiate("saucer.esprefab")
	return err
}
