// Catch the falling stars, with A and D or the arrows.
//
//	ecs-sandbox .                    play it: p pauses, . steps, and a save reloads
//	ecs-sandbox run . --frames 600   run it without a terminal
//	go run . --help                  it is also a program, with the whole sandbox
//
// Things to try:
//
//   - Make it pour, with --set rate=20.
//   - Give the Scoreboard a Falling component in setup. No system needs to change.
//   - Add a Bomb tag to some of the stars, and make catching one cost ten points.
package main

import (
	"embed"
	"fmt"
	"math"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene"
	"github.com/ecs-sandbox/ecs-sandbox/sims"
	"github.com/ecs-sandbox/ecs-sandbox/tui/cli"
)

// The sky reaches this far from its middle, each way. Up is positive.
const edge = 300

// Components are plain data, which any entity can have.
type (
	// Basket catches what falls within its reach.
	Basket struct{ Speed, Reach float64 }
	// Falling pulls an entity down, faster and faster.
	Falling struct{ Speed float64 }
	// Scoreboard has no data: it is a tag.
	Scoreboard struct{}
)

// Resources are data of which the world has just one.
type (
	// Weather says how many stars fall in a second.
	Weather struct{ Rate float64 }
	// Score counts the stars that were caught.
	Score struct{ Value int }
)

// Caught is an event: one system sends it, and others read it in the next frame.
type Caught struct{ X, Speed float64 }

// Systems are plain functions. Their parameters say what they need.

func setup(commands ecs.Commands) {
	commands.SpawnNamed("Player").Insert(
		scene.At(0, 50-edge), scene.Sprite{Glyph: `\___/`, Color: scene.RGB(0x5fd7ff)}, Basket{Speed: 500, Reach: 70},
	)
	commands.SpawnNamed("Scoreboard").Insert(scene.At(0, edge-30), scene.Text{Content: "catch the stars"}, Scoreboard{})
	commands.SpawnNamed("Camera").Insert(scene.At(0, 0), scene.Camera{OrthoSize: edge, AspectRatio: 1.2})
}

// walk writes Transform, which Mut marks, and only reads Basket.
func walk(time ecs.Res[ecs.Time], input ecs.Res[ecs.Input], baskets ecs.Query2[ecs.Mut[scene.Transform], Basket]) {
	direction := 0.0
	if input.Get().IsKeyDown(ecs.KeyA) || input.Get().IsKeyDown(ecs.ArrowLeft) {
		direction--
	}
	if input.Get().IsKeyDown(ecs.KeyD) || input.Get().IsKeyDown(ecs.ArrowRight) {
		direction++
	}
	for _, row := range baskets.All() {
		transform, basket := row.Get()
		x := transform.Position.X + direction*basket.Speed*time.Get().Delta
		transform.Position.X = max(-edge, min(x, edge))
	}
}

// rain takes its chances from Rand, so that a run can be repeated and rewound.
func rain(time ecs.Res[ecs.Time], weather ecs.Res[Weather], rand ecs.ResMut[ecs.Rand], commands ecs.Commands) {
	if rand.Get().Float64() < weather.Get().Rate*time.Get().Delta {
		commands.SpawnNamed("Star").Insert(
			scene.At(rand.Get().Range(-edge, edge), edge), scene.Sprite{Glyph: "★", Color: scene.RGB(0xffd75f)}, Falling{},
		)
	}
}

func fall(time ecs.Res[ecs.Time], falling ecs.Query2[ecs.Mut[scene.Transform], ecs.Mut[Falling]]) {
	for _, row := range falling.All() {
		transform, falling := row.Get()
		falling.Speed += 120 * time.Get().Delta
		transform.Position.Y -= falling.Speed * time.Get().Delta
	}
}

// catch despawns through Commands, which wait until the system has returned.
func catch(
	stars ecs.Query2[scene.Transform, Falling], baskets ecs.Query2[scene.Transform, Basket],
	caught ecs.EventWriter[Caught], commands ecs.Commands,
) {
	_, row, ok := baskets.Single()
	if !ok {
		return
	}
	player, basket := row.Get()
	for star, row := range stars.All() {
		transform, falling := row.Get()
		if transform.Position.Y > player.Position.Y {
			continue
		}
		if math.Abs(transform.Position.X-player.Position.X) <= basket.Reach {
			caught.Send(Caught{Speed: falling.Speed, X: transform.Position.X})
		}
		commands.Despawn(star)
	}
}

func keepScore(
	caught ecs.EventReader[Caught], score ecs.ResMut[Score], boards ecs.Query2[ecs.Mut[scene.Text], Scoreboard], log ecs.Log,
) {
	for star := range caught.All() {
		score.Get().Value++
		log.Printf("caught a star at x = %.0f, falling at %.0f", star.X, star.Speed)
		for _, row := range boards.All() {
			text, _ := row.Get()
			text.Content = fmt.Sprintf("score %d", score.Get().Value)
		}
	}
}

func build(app *ecs.App, params sims.Params) error {
	ecs.Resource[Weather](app.World()).Rate = params["rate"]
	app.AddStartupSystem(setup)
	// FixedUpdate runs sixty times in a second, whatever the frame rate.
	app.AddSystemToSchedule(ecs.FixedUpdate, rain)
	app.AddSystemToSchedule(ecs.FixedUpdate, fall, ecs.RunAfter("rain"))
	app.AddSystemToSchedule(ecs.FixedUpdate, catch, ecs.RunAfter("fall"))
	// Update runs once in a frame.
	app.AddSystem(walk)
	app.AddSystem(keepScore)
	return nil
}

// With this, the sandbox can show each system's source.
//
//go:embed *.go
var source embed.FS

func main() {
	cli.Main(sims.Sim{
		Name:        "starter",
		Description: "catch the falling stars",
		Controls:    "A and D or the arrows move",
		Params:      []sims.Param{{Name: "rate", Description: "stars in a second", Default: 2, Max: 60}},
		Files:       source,
		Build:       build,
	})
}
