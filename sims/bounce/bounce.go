// Package bounce drops the same balls twice, and moves them with the same code:
// on the left in Update, on the right in FixedUpdate.
//
// At 60 frames a second the two sides agree. At fewer, a ball on the left goes so
// far in one frame that it misses the floor. That bug is here on purpose.
package bounce

import (
	"embed"
	"fmt"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene"
	"github.com/ecs-sandbox/ecs-sandbox/sims"
)

//go:embed *.go
var files embed.FS

// Sim is the two boxes of balls.
var Sim = sims.Sim{
	Name:        "bounce",
	Description: "the same balls in Update and in FixedUpdate: a low frame rate breaks one side",
	Controls:    "F sets the frame rate, Space drops",
	Params: []sims.Param{
		{Name: "balls", Description: "balls on each side", Default: 5, Min: 1, Max: 1000, Whole: true},
	},
	Files: files,
	Build: build,
}

const (
	gravity      = 900
	halfWidth    = 170 // of a box
	floorTop     = -130
	floorBottom  = -146 // thick enough for the fastest ball in a sixtieth of a second, and no more
	pit          = -195
	roundSeconds = 10
	trailDots    = 12
)

type (
	// Ball remembers how it starts each round.
	Ball struct{ From, Throw scene.Vec3 }
	// PerFrame tags the left side, which Update moves.
	PerFrame struct{}
	// PerStep tags the right side, which FixedUpdate moves.
	PerStep struct{}
	// Fallen tags a ball that has gone through the floor.
	Fallen struct{}
	// Footprint is one dot of a ball's trail.
	Footprint struct {
		Ball ecs.Entity
		Turn int
	}
	// Tally is a Text that counts the fallen balls of its box.
	Tally struct{ Fallen int }
)

// Rules is the resource that holds the sim's parameters.
type Rules struct{ Balls int }

func setup(rules ecs.Res[Rules], commands ecs.Commands) {
	commands.SpawnNamed("Camera").Insert(scene.At(0, 0), scene.Camera{OrthoSize: 250, AspectRatio: 1.55})
	spawnBox(commands, "Update", -195, PerFrame{}, rules.Get().Balls)
	spawnBox(commands, "FixedUpdate", 195, PerStep{}, rules.Get().Balls)
}

// spawnBox makes everything a child of the box, so both sides have the same numbers.
func spawnBox(commands ecs.Commands, title string, x float64, side any, balls int) {
	box := commands.SpawnNamed(title + "Box").Insert(scene.At(x, 0)).ID()
	commands.SpawnNamed("Title").SetParent(box).Insert(scene.At(0, 232), scene.Text{Content: title, Color: scene.RGB(0x5fd7ff)})
	commands.SpawnNamed("Tally").SetParent(box).Insert(scene.At(0, -232), scene.Text{}, Tally{Fallen: -1})
	commands.SpawnNamed("Floor").SetParent(box).Insert(
		scene.At(0, (floorTop+floorBottom)/2),
		scene.Sprite{Size: scene.Vec2{X: 2*halfWidth + 20, Y: floorTop - floorBottom}, Color: scene.RGB(0x6c7a96)},
	)
	trails := commands.SpawnNamed("Trails").SetParent(box).Insert(scene.At(0, 0)).ID()
	colors := []uint32{0xff5f87, 0xffaf5f, 0xffd75f, 0x5fd787, 0xaf87ff}
	for i := range balls {
		share := (float64(i) + 0.5) / float64(balls)
		ball := Ball{From: scene.Vec3{X: (2*share - 1) * halfWidth, Y: 200 - 170*share}, Throw: scene.Vec3{X: 90 * float64(1-i%2*2)}}
		color := scene.RGB(colors[i%len(colors)])
		entity := commands.SpawnNamed("Ball").SetParent(box).Insert(
			ball, side, scene.Transform{Position: ball.From}, scene.Velocity{Linear: ball.Throw},
			scene.Sprite{Glyph: "●", Color: color, Layer: 1},
		).ID()
		for turn := range trailDots {
			commands.SpawnNamed("Footprint").SetParent(trails).Insert(
				Footprint{entity, turn}, scene.Transform{Position: ball.From},
				scene.Sprite{Size: scene.Vec2{X: 1, Y: 1}, Color: color, Layer: -1},
			)
		}
	}
}

// flying is a query for the balls of one side that are still above the floor.
type flying[Side any] struct {
	ecs.Query2[ecs.Mut[scene.Transform], ecs.Mut[scene.Velocity]]
	_ ecs.With[Side]
	_ ecs.Without[Fallen]
}

// movePerFrame runs in Update, where delta is as long as the frame happened to be.
func movePerFrame(time ecs.Res[ecs.Time], balls flying[PerFrame]) {
	for _, row := range balls.All() {
		transform, velocity := row.Get()
		fly(&transform.Position, &velocity.Linear, time.Get().Delta)
	}
}

// movePerStep runs in FixedUpdate, where delta is always one step. A long frame
// has more steps, not longer ones.
func movePerStep(time ecs.Res[ecs.Time], balls flying[PerStep]) {
	for _, row := range balls.All() {
		transform, velocity := row.Get()
		fly(&transform.Position, &velocity.Linear, time.Get().Delta)
	}
}

// fly uses delta as it should. But it looks for the floor only where the ball ends
// up, so a long delta jumps right over it.
func fly(position, velocity *scene.Vec3, delta float64) {
	position.X += velocity.X * delta
	position.Y += (velocity.Y - gravity*delta/2) * delta
	velocity.Y -= gravity * delta

	if floorBottom <= position.Y && position.Y <= floorTop && velocity.Y < 0 {
		velocity.Y = -velocity.Y
	}
	if position.X > halfWidth && velocity.X > 0 || position.X < -halfWidth && velocity.X < 0 {
		velocity.X = -velocity.X
	}
}

// trace moves each ball's oldest footprint to where the ball is. The gaps in a trail
// show how far the ball goes in one move.
func trace(
	time ecs.Res[ecs.Time], balls ecs.Query2[scene.Transform, Ball],
	footprints ecs.Query3[Footprint, ecs.Mut[scene.Transform], ecs.Mut[scene.Sprite]],
) {
	const steps = 2 * trailDots
	for _, row := range footprints.All() {
		footprint, transform, sprite := row.Get()
		age := (time.Get().FixedTick + 2*footprint.Turn) % steps
		sprite.Color.A = 0.8 - 0.6*float64(age)/steps
		if ball, ok := balls.Get(footprint.Ball); ok && age == 0 {
			*transform, _ = ball.Get()
		}
	}
}

type inPlay struct {
	ecs.Query2[ecs.Mut[scene.Transform], ecs.Mut[scene.Sprite]]
	_ ecs.With[Ball]
	_ ecs.Without[Fallen]
}

// catch stops a ball that has missed the floor. The tag takes it out of both moving systems.
func catch(balls inPlay, commands ecs.Commands) {
	for ball, row := range balls.All() {
		if transform, sprite := row.Get(); transform.Position.Y < pit {
			transform.Position.Y, sprite.Glyph = pit, "✗"
			commands.Entity(ball).Insert(Fallen{})
		}
	}
}

// count writes under each box how many of its balls have fallen.
func count(tallies ecs.Query3[ecs.Parent, ecs.Mut[Tally], ecs.Mut[scene.Text]], balls ecs.Query2[ecs.Parent, Ball], fallen ecs.Query1[Fallen]) {
	for _, row := range tallies.All() {
		box, tally, text := row.Get()
		lost := 0
		for ball, row := range balls.All() {
			parent, _ := row.Get()
			if _, fell := fallen.Get(ball); fell && parent == box {
				lost++
			}
		}
		if lost == tally.Fallen {
			continue
		}
		tally.Fallen, *text = lost, scene.Text{Content: "none lost", Color: scene.RGB(0x5fd787)}
		if lost > 0 {
			*text = scene.Text{Content: fmt.Sprint(lost, " fell through"), Color: scene.RGB(0xff5f5f)}
		}
	}
}

// drop starts a new round, now and then or on Space.
func drop(
	time ecs.Res[ecs.Time], input ecs.Res[ecs.Input], began ecs.Local[float64],
	balls ecs.Query4[Ball, ecs.Mut[scene.Transform], ecs.Mut[scene.Velocity], ecs.Mut[scene.Sprite]], commands ecs.Commands,
) {
	if time.Get().Elapsed < *began.Get()+roundSeconds && !input.Get().IsKeyPressed(ecs.Space) {
		return
	}
	*began.Get() = time.Get().Elapsed
	for entity, row := range balls.All() {
		ball, transform, velocity, sprite := row.Get()
		transform.Position, velocity.Linear, sprite.Glyph = ball.From, ball.Throw, "●"
		commands.Entity(entity).Remove(Fallen{})
	}
}

func build(app *ecs.App, params sims.Params) error {
	ecs.Resource[Rules](app.World()).Balls = params.Int("balls")
	app.AddStartupSystem(setup)
	app.AddSystemToSchedule(ecs.FixedUpdate, movePerStep)
	app.AddSystemToSchedule(ecs.FixedPostUpdate, trace)
	app.AddSystemToSchedule(ecs.Update, movePerFrame)
	app.AddSystemToSchedule(ecs.PostUpdate, catch)
	app.AddSystemToSchedule(ecs.PostUpdate, drop, ecs.RunAfter("catch"))
	app.AddSystemToSchedule(ecs.PostUpdate, count, ecs.RunAfter("drop"))
	return nil
}
