package script_test

import (
	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene"
	"github.com/ecs-sandbox/ecs-sandbox/sims"
)

// This is the Go half of docs/writing-sims.md.

type Speed struct{ Value float64 }
type Finished struct{}
type Podium struct{ Places int }
type Arrived struct{ Speed float64 }

func setup(commands ecs.Commands) {
	for _, value := range []float64{40, 90} {
		commands.SpawnNamed("Snail").Insert(scene.At(0, value), scene.Sprite{Glyph: "@_"}, Speed{value})
	}
}

type snails struct {
	ecs.Query2[ecs.Mut[scene.Transform], Speed]
	_ ecs.Without[Finished]
}

func crawl(time ecs.Res[ecs.Time], snails snails, commands ecs.Commands, arrived ecs.EventWriter[Arrived]) {
	for snail, row := range snails.All() {
		transform, speed := row.Get()
		transform.Position.X += speed.Value * time.Get().Delta
		if transform.Position.X >= 100 {
			commands.Entity(snail).Insert(Finished{})
			arrived.Send(Arrived{speed.Value})
		}
	}
}

func announce(arrived ecs.EventReader[Arrived], podium ecs.ResMut[Podium], log ecs.Log) {
	for snail := range arrived.All() {
		podium.Get().Places++
		log.Printf("place %d at speed %v", podium.Get().Places, snail.Speed)
	}
}

var race = sims.Sim{Name: "race", Build: func(app *ecs.App, _ sims.Params) error {
	app.AddStartupSystem(setup)
	app.AddSystemToSchedule(ecs.FixedUpdate, crawl)
	app.AddSystem(announce)
	return nil
}}
