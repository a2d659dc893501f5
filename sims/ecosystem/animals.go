package ecosystem

import (
	"math"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene"
)

type (
	sheep struct {
		ecs.Query1[scene.Transform]
		_ ecs.With[Sheep]
	}
	wolves struct {
		ecs.Query1[scene.Transform]
		_ ecs.With[Wolf]
	}
)

// wander lets every heading drift.
func wander(time ecs.Res[ecs.Time], rand ecs.ResMut[ecs.Rand], walkers ecs.Query1[ecs.Mut[Walks]]) {
	for _, row := range walkers.All() {
		row.Get().Heading += rand.Get().Range(-12, 12) * time.Get().Delta
	}
}

// flee turns an animal away from the nearest wolf.
func flee(timid ecs.Query3[scene.Transform, Flees, ecs.Mut[Walks]], wolves wolves) {
	for animal, row := range timid.All() {
		transform, flees, walks := row.Get()
		if wolf, offset := nearest(wolves.Query1, animal, transform.Position, flees.Sight); wolf != 0 {
			walks.Heading = math.Atan2(-offset.Y, -offset.X)
		}
	}
}

// hunt turns a hungry animal to the nearest sheep, and eats one that is in reach.
func hunt(
	time ecs.Res[ecs.Time], hunters ecs.Query4[scene.Transform, ecs.Mut[Hunts], ecs.Mut[Walks], ecs.Mut[Energy]],
	sheep sheep, deaths ecs.EventWriter[Died], commands ecs.Commands,
) {
	const reach, restSeconds = 10, 2.5
	fed := false
	for animal, row := range hunters.All() {
		transform, hunts, walks, energy := row.Get()
		hunts.Rest = max(0, hunts.Rest-time.Get().Delta)
		if hunts.Rest > 0 {
			continue
		}
		prey, offset := nearest(sheep.Query1, animal, transform.Position, hunts.Sight)
		if prey == 0 {
			continue
		}
		walks.Heading = math.Atan2(offset.Y, offset.X)
		// A despawn waits until this system returns. With one meal a step, no sheep is eaten twice.
		if offset.Length() < reach && !fed {
			fed, hunts.Rest = true, restSeconds
			energy.Value += hunts.Gain
			commands.Despawn(prey)
			deaths.Send(Died{At: transform.Position.Add(offset), Eaten: true})
		}
	}
}

// nearest returns the closest of others within sight and the way to it, or zero.
func nearest(others ecs.Query1[scene.Transform], self ecs.Entity, from scene.Vec3, sight float64) (found ecs.Entity, offset scene.Vec3) {
	best := sight * sight
	for other, row := range others.All() {
		to := row.Get().Position.Sub(from)
		if squared := to.X*to.X + to.Y*to.Y; squared < best && other != self {
			found, offset, best = other, to, squared
		}
	}
	return found, offset
}

// walk moves every animal, and turns it back at the edge of the meadow.
func walk(time ecs.Res[ecs.Time], walkers ecs.Query2[ecs.Mut[scene.Transform], ecs.Mut[Walks]]) {
	for _, row := range walkers.All() {
		transform, walks := row.Get()
		sin, cos := math.Sincos(walks.Heading)
		to := transform.Position.Add(scene.Vec3{X: cos, Y: sin}.Scale(walks.Speed * time.Get().Delta))
		if math.Abs(to.X) < halfWidth && math.Abs(to.Y) < halfHeight {
			transform.Position = to
		} else {
			transform.Position.X = max(1-halfWidth, min(to.X, halfWidth-1))
			transform.Position.Y = max(1-halfHeight, min(to.Y, halfHeight-1))
			walks.Heading = math.Atan2(-to.Y, -to.X)
		}
	}
}

// starve burns energy, and ends whoever has none left.
func starve(time ecs.Res[ecs.Time], living ecs.Query2[scene.Transform, ecs.Mut[Energy]], deaths ecs.EventWriter[Died], commands ecs.Commands) {
	for animal, row := range living.All() {
		transform, energy := row.Get()
		energy.Value -= energy.Burn * time.Get().Delta
		if energy.Value <= 0 {
			commands.Despawn(animal)
			deaths.Send(Died{At: transform.Position})
		}
	}
}

// breed adds a young one of the parent's kind.
func breed(parents ecs.Query3[scene.Transform, Breeds, ecs.Mut[Energy]], wolves wolves, rand ecs.ResMut[ecs.Rand], commands ecs.Commands) {
	for animal, row := range parents.All() {
		transform, breeds, energy := row.Get()
		if energy.Value < breeds.Energy {
			continue
		}
		if rival, _ := nearest(wolves.Query1, animal, transform.Position, breeds.Territory); rival != 0 {
			energy.Value = breeds.Energy
			continue
		}
		energy.Value /= 2
		if _, isWolf := wolves.Get(animal); isWolf {
			spawnWolf(commands, rand.Get(), transform.Position, energy.Value)
		} else {
			spawnSheep(commands, rand.Get(), transform.Position, energy.Value)
		}
	}
}

// mourn marks where animals have died, and lets the marks fade. The event carries the
// place, because by the time it is read the animal is gone.
func mourn(time ecs.Res[ecs.Time], deaths ecs.EventReader[Died], marks ecs.Query2[ecs.Mut[Remains], ecs.Mut[scene.Sprite]], commands ecs.Commands) {
	for death := range deaths.All() {
		color := scene.RGB(0x8a8a8a)
		if death.Eaten {
			color = scene.RGB(0xff875f)
		}
		commands.SpawnNamed("Remains").Insert(Remains{1}, scene.At(death.At.X, death.At.Y), scene.Sprite{Glyph: "×", Color: color, Layer: 1})
	}
	for mark, row := range marks.All() {
		remains, sprite := row.Get()
		remains.Seconds -= time.Get().Delta
		sprite.Color.A = remains.Seconds
		if remains.Seconds <= 0 {
			commands.Despawn(mark)
		}
	}
}
