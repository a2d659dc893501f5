package invaders

import (
	"math"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene"
)

// readKeys sets the Joystick in a game.
func readKeys(input ecs.Res[ecs.Input], joystick ecs.ResMut[Joystick]) {
	keys, stick := input.Get(), joystick.Get()
	*stick = Joystick{Fire: keys.IsKeyDown(ecs.Space) || keys.IsKeyPressed(ecs.Space)}
	if keys.IsKeyDown(ecs.ArrowLeft) || keys.IsKeyDown(ecs.KeyA) {
		stick.Move--
	}
	if keys.IsKeyDown(ecs.ArrowRight) || keys.IsKeyDown(ecs.KeyD) {
		stick.Move++
	}
}

// autopilot sets it in the demo. It goes for the nearest invader, and never dodges.
func autopilot(cannons ecs.Query2[scene.Transform, Cannon], parents parents, invaders invaders, joystick ecs.ResMut[Joystick]) {
	for _, row := range cannons.All() {
		transform, _ := row.Get()
		nearest := math.Inf(1)
		for _, invader := range invaders.All() {
			if offset := parents.place(invader.Get()).X - transform.Position.X; math.Abs(offset) < math.Abs(nearest) {
				nearest = offset
			}
		}
		*joystick.Get() = Joystick{Move: max(-1, min(nearest/20, 1)), Fire: math.Abs(nearest) < 20}
	}
}

// drive does what the Joystick says, whoever holds it.
func drive(time ecs.Res[ecs.Time], joystick ecs.Res[Joystick], cannons ecs.Query2[ecs.Mut[scene.Transform], ecs.Mut[Cannon]], commands ecs.Commands) {
	const edge, reloadSeconds = halfWidth - 30, 0.5
	for _, row := range cannons.All() {
		transform, cannon := row.Get()
		transform.Position.X = max(-edge, min(transform.Position.X+joystick.Get().Move*cannon.Speed*time.Get().Delta, edge))
		cannon.Reload = max(0, cannon.Reload-time.Get().Delta)
		if joystick.Get().Fire && cannon.Reload == 0 {
			cannon.Reload = reloadSeconds
			commands.SpawnNamed("Shot").Insert(
				Piece{}, Shot{Side: earth}, *transform, scene.Velocity{Linear: scene.Vec3{Y: 620}},
				scene.Sprite{Glyph: "│", Color: scene.RGB(0xd7ffd7)},
			)
		}
	}
}

// fly moves whatever has a Velocity, and despawns it once it has left the field.
func fly(time ecs.Res[ecs.Time], bodies ecs.Query2[ecs.Mut[scene.Transform], scene.Velocity], commands ecs.Commands) {
	for entity, row := range bodies.All() {
		transform, velocity := row.Get()
		transform.Position = transform.Position.Add(velocity.Linear.Scale(time.Get().Delta))
		if math.Abs(transform.Position.X) > halfWidth+40 || math.Abs(transform.Position.Y) > halfHeight {
			commands.Despawn(entity)
		}
	}
}

// strike lets each target take the first shot that touches it. The cannon loses a
// life, and anything else is despawned.
func strike(
	targets ecs.Query3[scene.Transform, Target, scene.Sprite], shots ecs.Query2[scene.Transform, ecs.Mut[Shot]],
	children ecs.Query1[ecs.Parent], parents parents, game ecs.ResMut[Game], hits ecs.EventWriter[Hit], commands ecs.Commands,
) {
	for entity, row := range targets.All() {
		transform, target, sprite := row.Get()
		at := transform.Position
		if child, ok := children.Get(entity); ok {
			at = parents.place(child.Get(), transform)
		}
		for missile, row := range shots.All() {
			place, shot := row.Get()
			offset := place.Position.Sub(at)
			if shot.Spent || shot.Side == target.Side || math.Abs(offset.X) > target.HalfWidth || math.Abs(offset.Y) > 14 {
				continue
			}
			shot.Spent = true // Its despawn waits until this system returns.
			commands.Despawn(missile)
			hits.Send(Hit{At: at, Color: sprite.Color, Points: target.Points})
			game.Get().Score += target.Points
			if target.Side == earth {
				game.Get().Lives--
			} else {
				commands.Despawn(entity)
			}
			break
		}
	}
}

// explode is only for show, so it does not matter that a Hit reaches it a frame late.
func explode(time ecs.Res[ecs.Time], hits ecs.EventReader[Hit], debris ecs.Query1[ecs.Mut[Debris]], commands ecs.Commands) {
	for hit := range hits.All() {
		pieces := 8 + hit.Points/4
		for i := range pieces {
			sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(pieces))
			commands.SpawnNamed("Debris").Insert(
				Debris{0.35}, scene.At(hit.At.X, hit.At.Y), scene.Velocity{Linear: scene.Vec3{X: cos, Y: sin}.Scale(140)},
				scene.Sprite{Size: scene.Vec2{X: 1, Y: 1}, Color: hit.Color},
			)
		}
	}
	for entity, row := range debris.All() {
		if row.Get().Seconds -= time.Get().Delta; row.Get().Seconds <= 0 {
			commands.Despawn(entity)
		}
	}
}
