// Package boids is a flock. Each bird follows three rules about its neighbours:
// keep apart, fly the same way, stay together.
//
// Asking every bird about every other would take count × count steps. So one
// system sorts them into a grid, which is a resource (see grid.go), and the next
// looks only at the squares nearby.
package boids

import (
	"embed"
	"math"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene"
	"github.com/ecs-sandbox/ecs-sandbox/sims"
)

//go:embed *.go
var files embed.FS

// Sim is the flock.
var Sim = sims.Sim{
	Name:        "boids",
	Description: "a flock, with a spatial grid as a resource and the mouse as a hawk",
	Controls:    "the mouse leads the hawk",
	Params: []sims.Param{
		{Name: "count", Description: "birds; up to 300 are arrows, and more get a wider sky", Default: 700, Max: 1_000_000, Whole: true},
		{Name: "separation", Description: "the urge to keep apart", Default: 1, Max: 10},
		{Name: "alignment", Description: "the urge to fly the same way", Default: 1, Max: 10},
		{Name: "cohesion", Description: "the urge to stay together", Default: 1, Max: 10},
	},
	Files: files,
	Build: build,
}

const (
	sight, elbowRoom   = 55, 32
	minSpeed, maxSpeed = 80, 170
	smallFlock         = 300
)

type (
	// Boid is a bird of the flock.
	Boid struct{ Velocity scene.Vec3 }
	// Hawk is what the birds flee from.
	Hawk struct {
		// Pointer is where the mouse was last seen, and Patience how long the hawk will stay with it.
		Pointer  scene.Vec3
		Patience float64
	}
)

// Rules is the resource that holds the sim's parameters. Edit it while the flock flies.
type Rules struct {
	Count                           int
	Separation, Alignment, Cohesion float64
	// Sky is how far the sky reaches from its middle.
	Sky scene.Vec2
}

func setup(rules ecs.Res[Rules], rand ecs.ResMut[ecs.Rand], commands ecs.Commands) {
	sky, random := rules.Get().Sky, rand.Get()
	commands.SpawnNamed("Camera").Insert(scene.At(0, 0), scene.Camera{OrthoSize: sky.Y, AspectRatio: sky.X / sky.Y})
	commands.SpawnNamed("Hawk").Insert(Hawk{}, scene.At(0, 0), scene.Sprite{Glyph: "◥◆◤", Color: scene.RGB(0xff5f5f), Layer: 1})
	for range rules.Get().Count {
		sin, cos := math.Sincos(random.Range(0, 2*math.Pi))
		commands.Spawn().Insert(
			Boid{scene.Vec3{X: cos, Y: sin}.Scale(minSpeed)},
			scene.At(random.Range(-sky.X, sky.X), random.Range(-sky.Y, sky.Y)),
			scene.Sprite{Size: scene.Vec2{X: 1, Y: 1}},
		)
	}
}

// hunt flies the hawk to the pointer. If the mouse rests for a while, the hawk flies around by itself.
func hunt(time ecs.Res[ecs.Time], input ecs.Res[ecs.Input], rules ecs.Res[Rules], hawks ecs.Query2[ecs.Mut[scene.Transform], ecs.Mut[Hawk]]) {
	x, y := input.Get().MousePosition()
	sky, delta := rules.Get().Sky, time.Get().Delta
	for _, row := range hawks.All() {
		transform, hawk := row.Get()
		if pointer := (scene.Vec3{X: x, Y: y}); pointer != hawk.Pointer {
			*hawk = Hawk{Pointer: pointer, Patience: 4}
		}
		goal := hawk.Pointer
		hawk.Patience = max(0, hawk.Patience-delta)
		if hawk.Patience == 0 {
			lap := time.Get().Elapsed * 130 / sky.X
			goal = scene.Vec3{X: 0.8 * sky.X * math.Sin(lap), Y: 0.7 * sky.Y * math.Sin(1.7*lap)}
		}
		transform.Position = transform.Position.Add(goal.Sub(transform.Position).Scale(5 * delta))
	}
}

// fillGrid notes where every bird is and how it flies, before any of them turns.
// The other cores wait for it, so it reads the columns in place and copies no row.
func fillGrid(rules ecs.Res[Rules], birds ecs.Query2[scene.Transform, Boid], resource ecs.ResMut[Grid]) {
	grid := resource.Get()
	grid.reset(rules.Get().Sky)
	for batch := range birds.Batches() {
		transforms := ecs.Column[scene.Transform](batch)
		for i := range transforms {
			grid.reserve(transforms[i].Position)
		}
	}
	grid.layOut()
	for batch := range birds.Batches() {
		transforms := ecs.Column[scene.Transform](batch)
		for i, boid := range ecs.Column[Boid](batch) {
			grid.add(transforms[i].Position, boid.Velocity)
		}
	}
}

type hawks struct {
	ecs.Query1[scene.Transform]
	_ ecs.With[Hawk]
}

// fly steers and moves the birds on all cores at once. It reads the neighbours from
// the grid, never from their components, which another core may be writing. So the
// result is the same on any number of cores.
func fly(
	time ecs.Res[ecs.Time], rules ecs.Res[Rules], grid ecs.Res[Grid], hawks hawks,
	birds ecs.Query2[ecs.Mut[scene.Transform], ecs.Mut[Boid]],
) {
	_, hawk, hunted := hawks.Single()
	birds.Parallel(func(batch ecs.Batch) {
		delta, rules, grid := time.Get().Delta, rules.Get(), grid.Get()
		transforms, boids := ecs.Column[scene.Transform](batch), ecs.Column[Boid](batch)
		for i := range boids {
			at, velocity := transforms[i].Position, boids[i].Velocity
			urge := flock(at, velocity, &grid, &rules).Add(stayInside(at, rules.Sky))
			if hunted {
				urge = urge.Add(flee(at, hawk.Get().Position, 0.4*rules.Sky.Y))
			}
			velocity = velocity.Add(urge.Scale(delta))
			velocity = velocity.Normalize().Scale(max(minSpeed, min(velocity.Length(), maxSpeed)))
			transforms[i].Position, boids[i].Velocity = at.Add(velocity.Scale(delta)), velocity
		}
	})
}

// flock is the three rules.
func flock(at, velocity scene.Vec3, grid *Grid, rules *Rules) scene.Vec3 {
	var apart, heading, middle scene.Vec3
	seen := 0.0
	for _, strip := range grid.around(at) {
		for _, other := range strip {
			offset := scene.Vec3{X: other.At.X - at.X, Y: other.At.Y - at.Y}
			squared := offset.X*offset.X + offset.Y*offset.Y
			if squared == 0 || squared > sight*sight {
				continue
			}
			seen++
			middle = middle.Add(offset)
			heading = heading.Add(scene.Vec3{X: other.Velocity.X, Y: other.Velocity.Y})
			if squared < elbowRoom*elbowRoom {
				apart = apart.Sub(offset.Scale(elbowRoom/math.Sqrt(squared) - 1))
			}
		}
	}
	if seen == 0 {
		return scene.Vec3{}
	}
	return apart.Scale(25 * rules.Separation).
		Add(heading.Scale(1 / seen).Sub(velocity).Scale(3 * rules.Alignment)).
		Add(middle.Scale(3 * rules.Cohesion / seen)).
		Add(velocity.Scale(0.25))
}

func stayInside(at scene.Vec3, sky scene.Vec2) scene.Vec3 {
	const margin = 70
	inside := scene.Vec3{X: max(margin-sky.X, min(at.X, sky.X-margin)), Y: max(margin-sky.Y, min(at.Y, sky.Y-margin))}
	return inside.Sub(at).Scale(9)
}

func flee(at, hawk scene.Vec3, alarm float64) scene.Vec3 {
	away := at.Sub(hawk)
	return away.Normalize().Scale(2000 * max(0, 1-away.Length()/alarm))
}

// dress colours each bird by its heading. In a small flock it is an arrow, too.
func dress(rules ecs.Res[Rules], birds ecs.Query2[Boid, ecs.Mut[scene.Sprite]]) {
	birds.Parallel(func(batch ecs.Batch) {
		arrows := [...]string{"←", "↙", "↓", "↘", "→", "↗", "↑", "↖", "←"}
		sprites := ecs.Column[scene.Sprite](batch)
		for i, boid := range ecs.Column[Boid](batch) {
			heading := boid.Velocity.Normalize()
			sprites[i].Color = scene.Color{R: 0.55 + 0.35*heading.X, G: 0.75 + 0.2*heading.Y, B: 0.85 - 0.15*heading.X, A: 1}
			if eighths := math.Atan2(heading.Y, heading.X)/(math.Pi/4) + 4.5; rules.Get().Count <= smallFlock && eighths >= 0 {
				sprites[i].Glyph = arrows[int(eighths)]
			}
		}
	})
}

func build(app *ecs.App, params sims.Params) error {
	room := math.Sqrt(max(1, params["count"]/smallFlock))
	*ecs.Resource[Rules](app.World()) = Rules{
		Count:      params.Int("count"),
		Separation: params["separation"], Alignment: params["alignment"], Cohesion: params["cohesion"],
		Sky: scene.Vec2{X: 470 * room, Y: 300 * room},
	}
	app.AddStartupSystem(setup)
	app.AddSystemToSchedule(ecs.FixedUpdate, hunt)
	app.AddSystemToSchedule(ecs.FixedUpdate, fillGrid)
	app.AddSystemToSchedule(ecs.FixedUpdate, fly, ecs.RunAfter("hunt", "fillGrid"))
	app.AddSystem(dress)
	return nil
}
