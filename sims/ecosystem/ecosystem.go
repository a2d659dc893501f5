// Package ecosystem is grass, sheep and wolves.
//
// There is no system for sheep and none for wolves. An animal does what its components
// say: a sheep without Flees does not run away, and a wolf with Grazes eats grass.
//
// This file has the data. The systems are in animals.go and meadow.go.
package ecosystem

import (
	"embed"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene"
	"github.com/ecs-sandbox/ecs-sandbox/sims"
)

//go:embed *.go
var files embed.FS

// Sim is the ecosystem.
var Sim = sims.Sim{
	Name:        "ecosystem",
	Description: "grass, sheep and wolves: behaviour as components, births and deaths",
	Controls:    "s adds a sheep, w a wolf",
	Params: []sims.Param{
		{Name: "sheep", Description: "sheep at the start", Default: 40, Max: 2000, Whole: true},
		{Name: "wolves", Description: "wolves at the start", Default: 4, Max: 200, Whole: true},
		{Name: "growth", Description: "how fast the grass comes back", Default: 1, Max: 10},
	},
	Plots: []string{`count("Grass")`, `count("Sheep"), count("Wolf")`},
	Files: files,
	Build: build,
}

// Tags say what an entity is.
type (
	// Grass is a tuft.
	Grass struct{}
	// Sheep is what hunters hunt.
	Sheep struct{}
	// Wolf is what others flee from.
	Wolf struct{}
)

// The other components say what it does.
type (
	// Walks takes an animal where it is heading, in radians.
	Walks struct{ Heading, Speed float64 }
	// Energy is burnt by the second. An animal without any starves.
	Energy struct{ Value, Burn float64 }
	// Grazes makes an animal eat the grass that it walks over.
	Grazes struct{ Gain float64 }
	// Hunts makes an animal chase and eat sheep, and Rest is the time until it is hungry again.
	Hunts struct{ Sight, Gain, Rest float64 }
	// Flees makes an animal run from wolves.
	Flees struct{ Sight float64 }
	// Breeds makes an animal with enough energy give half of it to a young one,
	// unless a rival is within its territory.
	Breeds struct{ Energy, Territory float64 }
	// Remains mark a death for a moment.
	Remains struct{ Seconds float64 }
)

// Defaults gives a sheep's appetite. So inserting an empty Grazes is enough to make any animal graze.
func (Grazes) Defaults() Grazes { return Grazes{Gain: 2.6} }

// Defaults gives a sheep's eyes.
func (Flees) Defaults() Flees { return Flees{Sight: 45} }

// Defaults gives a wolf's eyes and appetite.
func (Hunts) Defaults() Hunts { return Hunts{Sight: 42, Gain: 14} }

// Rules is the resource that holds the sim's parameters.
type Rules struct {
	Sheep, Wolves int
	Growth        float64
}

// Died is the event that tells of an animal's end.
type Died struct {
	At    scene.Vec3
	Eaten bool
}

func spawnSheep(commands ecs.Commands, rand *ecs.Rand, at scene.Vec3, energy float64) {
	commands.SpawnNamed("Sheep").Insert(
		Sheep{}, Energy{Value: energy, Burn: 1},
		Walks{Heading: anyHeading(rand), Speed: 34}, Grazes{}, Flees{}, Breeds{Energy: 16},
		scene.At(at.X, at.Y), scene.Sprite{Glyph: "●", Color: scene.RGB(0xf5f0e1), Layer: 2},
	)
}

func spawnWolf(commands ecs.Commands, rand *ecs.Rand, at scene.Vec3, energy float64) {
	commands.SpawnNamed("Wolf").Insert(
		Wolf{}, Energy{Value: energy, Burn: 2},
		Walks{Heading: anyHeading(rand), Speed: 58}, Hunts{}, Breeds{Energy: 44, Territory: 215},
		scene.At(at.X, at.Y), scene.Sprite{Glyph: "W", Color: scene.RGB(0xff9470), Layer: 3},
	)
}

func setup(rules ecs.Res[Rules], rand ecs.ResMut[ecs.Rand], commands ecs.Commands) {
	random := rand.Get()
	commands.SpawnNamed("Camera").Insert(scene.At(0, 0), scene.Camera{OrthoSize: halfHeight, AspectRatio: 1.0 * halfWidth / halfHeight})
	commands.SpawnNamed("Soil").Insert(
		scene.At(0, 0), scene.Sprite{Size: scene.Vec2{X: 2 * halfWidth, Y: 2 * halfHeight}, Color: scene.RGB(0x2b2a1e), Layer: -1},
	)
	for range rules.Get().Sheep {
		spawnSheep(commands, random, anywhere(random), random.Range(6, 15))
	}
	for range rules.Get().Wolves {
		spawnWolf(commands, random, anywhere(random), random.Range(20, 30))
	}
}

// release lets an animal in when its key is pressed. A fixed step sees each press once.
func release(input ecs.Res[ecs.Input], rand ecs.ResMut[ecs.Rand], commands ecs.Commands) {
	if input.Get().IsKeyPressed(ecs.KeyS) {
		spawnSheep(commands, rand.Get(), anywhere(rand.Get()), 10)
	}
	if input.Get().IsKeyPressed(ecs.KeyW) {
		spawnWolf(commands, rand.Get(), anywhere(rand.Get()), 25)
	}
}

func build(app *ecs.App, params sims.Params) error {
	*ecs.Resource[Rules](app.World()) = Rules{Sheep: params.Int("sheep"), Wolves: params.Int("wolves"), Growth: params["growth"]}
	app.AddStartupSystem(setup)
	app.AddStartupSystem(sow, ecs.RunAfter("setup"))

	// The smallest difference here grows into another future. So life goes by in fixed
	// steps, and the order is declared: the last system to turn an animal wins.
	app.AddSystemToSchedule(ecs.FixedPreUpdate, release)
	app.AddSystemToSchedule(ecs.FixedPreUpdate, grow, ecs.RunAfter("release"))
	app.AddSystemToSchedule(ecs.FixedUpdate, wander)
	app.AddSystemToSchedule(ecs.FixedUpdate, flee, ecs.RunAfter("wander"))
	app.AddSystemToSchedule(ecs.FixedUpdate, hunt, ecs.RunAfter("flee"))
	app.AddSystemToSchedule(ecs.FixedUpdate, walk, ecs.RunAfter("hunt"))
	app.AddSystemToSchedule(ecs.FixedUpdate, graze, ecs.RunAfter("walk"))
	app.AddSystemToSchedule(ecs.FixedPostUpdate, starve)
	app.AddSystemToSchedule(ecs.FixedPostUpdate, breed, ecs.RunAfter("starve"))
	app.AddSystem(mourn)
	return nil
}
