package sandbox

import (
	"embed"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene"
	"github.com/ecs-sandbox/ecs-sandbox/sims"
)

//go:embed yard_test.go
var yardFiles embed.FS

// yard is a sim with a little of everything, which changes only when these tests do.
var yard = sims.Sim{
	Name: "yard", Controls: "D walks", Files: yardFiles,
	Build: func(app *ecs.App, _ sims.Params) error {
		app.AddStartupSystem(settle)
		app.AddSystemToSchedule(ecs.FixedUpdate, fall)
		app.AddSystemToSchedule(ecs.FixedUpdate, land, ecs.RunAfter("fall"))
		app.AddSystem(walk)
		app.AddSystem(tally)
		return nil
	},
}

type (
	Legs    struct{ Stride float64 }
	Falling struct{ Speed float64 }
	Thud    struct{ Apple ecs.Entity }
	Harvest struct{ Apples int }
)

func settle(commands ecs.Commands) {
	farmer := commands.SpawnNamed("Farmer").Insert(Legs{10}, scene.At(0, -400), scene.Sprite{Glyph: "@"}).ID()
	commands.SpawnNamed("Dog").SetParent(farmer).Insert(scene.At(200, 0), scene.Sprite{Glyph: "d"})
	for i := range 3 {
		commands.SpawnNamed("Apple").Insert(Falling{10}, scene.At(float64(300*i-500), float64(100+150*i)), scene.Sprite{Glyph: "o"})
	}
}

func fall(apples ecs.Query2[ecs.Mut[scene.Transform], Falling]) {
	for _, row := range apples.All() {
		transform, falling := row.Get()
		transform.Position.Y -= falling.Speed
	}
}

func land(apples ecs.Query2[scene.Transform, Falling], thuds ecs.EventWriter[Thud], commands ecs.Commands) {
	for apple, row := range apples.All() {
		if transform, _ := row.Get(); transform.Position.Y <= 0 {
			thuds.Send(Thud{apple})
			commands.Entity(apple).Remove(Falling{})
		}
	}
}

func walk(walkers ecs.Query2[ecs.Mut[scene.Transform], Legs], input ecs.Res[ecs.Input]) {
	for _, row := range walkers.All() {
		if transform, legs := row.Get(); input.Get().IsKeyDown(ecs.KeyD) {
			transform.Position.X += legs.Stride
		}
	}
}

func tally(thuds ecs.EventReader[Thud], harvest ecs.ResMut[Harvest]) {
	for range thuds.All() {
		harvest.Get().Apples++
	}
}
