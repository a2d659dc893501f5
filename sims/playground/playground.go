// Package playground is a small game that uses every feature of the engine.
//
// This file has its data and the order of its systems. The systems are in
// player.go, enemies.go, combat.go and display.go.
package playground

import (
	"embed"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene"
	"github.com/ecs-sandbox/ecs-sandbox/sims"
)

//go:embed *.go assets
var files embed.FS

// Sim is the playground.
var Sim = sims.Sim{
	Name:        "playground",
	Description: "a small game that uses every feature of an ECS",
	Controls:    "WASD or arrows walk, Space fires",
	Params: []sims.Param{
		{Name: "enemies", Description: "the most enemies alive at once", Default: 6, Min: 1, Max: 500, Whole: true},
	},
	Files: files,
	Build: build,
}

// The arena reaches this far from its middle.
const halfWidth, halfHeight = 520, 300

// Components are data, and nothing else. Those without fields are tags.
type (
	// Player tags the entity that the keys move.
	Player struct{}
	// Enemy tags what chases the Player.
	Enemy struct{}
	// Speed is in units a second.
	Speed struct{ Value float64 }
	// Health is what Damage takes away.
	Health struct{ Value, Max float64 }
	// Gun points where the next bullet will go.
	Gun struct{ Direction scene.Vec3 }
	// Bullet harms the first enemy that it touches.
	Bullet struct{ Harm float64 }
	// Orbit carries an entity around its parent.
	Orbit struct{ Radius, RadiansPerSecond float64 }
	// Lifetime is the time that an entity has left.
	Lifetime struct{ Seconds float64 }
)

// Resources are data of which the world has just one.
type (
	// Score counts points since the Player was last knocked out.
	Score struct{ Value int }
	// Rules holds the sim's parameters.
	Rules struct{ MaxEnemies int }
)

// Damage is an event. One system sends it, and another reads it a frame later.
type Damage struct {
	Target ecs.Entity
	Amount float64
}

func setup(commands ecs.Commands) {
	player := commands.SpawnNamed("Player").Insert(
		Player{}, Speed{200}, Health{100, 100}, Gun{scene.Vec3{Y: 1}},
		scene.At(0, 0), scene.Sprite{Glyph: "▲", Color: scene.RGB(0x5fd7ff), Layer: 3},
	).ID()
	commands.SpawnNamed("Drone").SetParent(player).Insert(
		Orbit{Radius: 90, RadiansPerSecond: 3},
		scene.At(90, 0), scene.Sprite{Glyph: "◆", Color: scene.RGB(0xaf87ff), Layer: 2},
	)
	commands.SpawnNamed("HealthBar").Insert(
		scene.ProgressBar{Value: 1},
		scene.At(-380, 330), scene.Sprite{Size: scene.Vec2{X: 300, Y: 20}, Color: scene.RGB(0x5fd787), Layer: 4},
	)
	commands.SpawnNamed("ScoreText").Insert(scene.At(400, 330), scene.Text{Content: "score 0", Color: scene.RGB(0xffd75f)})
	commands.SpawnNamed("Camera").Insert(scene.At(0, 0), scene.Camera{OrthoSize: 350, AspectRatio: 1.55})
}

// scatterStars makes a background, against which movement is easy to see.
func scatterStars(rand ecs.ResMut[ecs.Rand], commands ecs.Commands) {
	sky := commands.SpawnNamed("Sky").Insert(scene.At(0, 0)).ID()
	for range 32 {
		commands.SpawnNamed("Star").SetParent(sky).Insert(
			scene.At(rand.Get().Range(-halfWidth, halfWidth), rand.Get().Range(-halfHeight, halfHeight)),
			scene.Sprite{Size: scene.Vec2{X: 1, Y: 1}, Color: scene.RGB(0x5a6488), Layer: -1},
		)
	}
}

func build(app *ecs.App, params sims.Params) error {
	ecs.Resource[Rules](app.World()).MaxEnemies = params.Int("enemies")

	app.AddStartupSystem(setup)
	app.AddStartupSystem(loadFirstEnemy, ecs.RunAfter("setup"))
	app.AddStartupSystem(scatterStars, ecs.RunAfter("loadFirstEnemy"))

	// Physics runs in fixed steps, so that it is the same at any frame rate.
	app.AddSystemToSchedule(ecs.FixedPreUpdate, spawnEnemies, ecs.RunIf(roomForMore))
	app.AddSystemToSchedule(ecs.FixedPreUpdate, toughen, ecs.RunAfter("spawnEnemies"))
	app.AddSystemToSchedule(ecs.FixedUpdate, chase)
	app.AddSystemToSchedule(ecs.FixedUpdate, move, ecs.RunAfter("chase"))
	app.AddSystemToSchedule(ecs.FixedUpdate, hit, ecs.RunAfter("move"))
	app.AddSystemToSchedule(ecs.FixedUpdate, bump, ecs.RunAfter("hit"))
	app.AddSystemToSchedule(ecs.FixedPostUpdate, expire)

	app.AddSystem(walk)
	app.AddSystem(orbit)
	app.AddSystem(aim, ecs.RunAfter("walk"))
	app.AddSystem(shoot, ecs.RunAfter("aim"))
	app.AddSystem(damage, ecs.RunAfter("shoot"))
	app.AddSystem(keepScore, ecs.RunAfter("damage"))

	app.AddSystemToSchedule(ecs.PostUpdate, showHealth)
	app.AddSystemToSchedule(ecs.PostUpdate, showScore)
	return nil
}
