package playground

import (
	"math"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene"
)

// A struct gives a query a name, and filters.
type walkers struct {
	ecs.Query2[ecs.Mut[scene.Transform], Speed]
	_ ecs.With[Player]
}

// walk moves the Player. Speed times delta is the same pace at any frame rate.
func walk(time ecs.Res[ecs.Time], input ecs.Res[ecs.Input], walkers walkers) {
	keys := input.Get()
	direction := scene.Vec3{
		X: held(keys, ecs.KeyD, ecs.ArrowRight) - held(keys, ecs.KeyA, ecs.ArrowLeft),
		Y: held(keys, ecs.KeyW, ecs.ArrowUp) - held(keys, ecs.KeyS, ecs.ArrowDown),
	}.Normalize()
	for _, row := range walkers.All() {
		transform, speed := row.Get()
		to := transform.Position.Add(direction.Scale(speed.Value * time.Get().Delta))
		transform.Position.X = max(-halfWidth, min(to.X, halfWidth))
		transform.Position.Y = max(-halfHeight, min(to.Y, halfHeight))
	}
}

func held(keys ecs.Input, letter, arrow ecs.Key) float64 {
	if keys.IsKeyDown(letter) || keys.IsKeyDown(arrow) {
		return 1
	}
	return 0
}

// orbit knows nothing of the Player: a child's Transform is relative to its parent.
func orbit(time ecs.Res[ecs.Time], orbiters ecs.Query2[ecs.Mut[scene.Transform], Orbit]) {
	for _, row := range orbiters.All() {
		transform, orbit := row.Get()
		sin, cos := math.Sincos(orbit.RadiansPerSecond * time.Get().Elapsed)
		transform.Position = scene.Vec3{X: cos, Y: sin}.Scale(orbit.Radius)
	}
}

// aim turns each Gun to the nearest enemy. Query loops can nest.
func aim(gunners ecs.Query3[scene.Transform, ecs.Mut[Gun], ecs.Mut[scene.Sprite]], targets targets) {
	for _, row := range gunners.All() {
		transform, gun, sprite := row.Get()
		nearest := math.Inf(1)
		for _, target := range targets.All() {
			offset := target.Get().Position.Sub(transform.Position)
			if distance := offset.Length(); 0 < distance && distance < nearest {
				nearest, gun.Direction = distance, offset.Normalize()
			}
		}
		sprite.Glyph = arrowhead(gun.Direction)
	}
}

func arrowhead(direction scene.Vec3) string {
	switch {
	case direction.Y >= math.Abs(direction.X):
		return "▲"
	case -direction.Y >= math.Abs(direction.X):
		return "▼"
	case direction.X > 0:
		return "▶"
	}
	return "◀"
}

// shoot spawns bullets through Commands, so they exist once it has returned. A
// Local remembers, from frame to frame, when a held key may fire again.
func shoot(
	time ecs.Res[ecs.Time], input ecs.Res[ecs.Input], readyAt ecs.Local[float64],
	gunners ecs.Query2[scene.Transform, Gun], commands ecs.Commands,
) {
	const reloadSeconds, bulletSpeed = 0.21, 700
	keys, now := input.Get(), time.Get().Elapsed
	repeats := keys.IsKeyDown(ecs.Space) && now >= *readyAt.Get()
	if !keys.IsKeyPressed(ecs.Space) && !repeats {
		return
	}
	*readyAt.Get() = now + reloadSeconds
	for _, row := range gunners.All() {
		transform, gun := row.Get()
		commands.SpawnNamed("Bullet").Insert(
			Bullet{Harm: 25}, Lifetime{1.2},
			scene.Transform{Position: transform.Position},
			scene.Velocity{Linear: gun.Direction.Scale(bulletSpeed)},
			scene.Sprite{Glyph: "•", Color: scene.RGB(0xffd75f), Layer: 1},
		)
	}
}
