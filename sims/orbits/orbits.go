// Package orbits is a solar system made by hierarchy alone.
//
// No system here moves anything. Each body sits still at the end of an unseen arm,
// which is a child of what it circles. The arms turn, and the engine's
// propagateTransforms works out where that leaves their descendants.
package orbits

import (
	"embed"
	"math"
	"slices"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene"
	"github.com/ecs-sandbox/ecs-sandbox/sims"
)

//go:embed *.go
var files embed.FS

// Sim is the solar system.
var Sim = sims.Sim{
	Name:        "orbits",
	Description: "a sun, planets and moons, moved by hierarchy alone",
	Controls:    "Space gives the Moon to another planet",
	Params: []sims.Param{
		{Name: "asteroids", Description: "rocks in the belt", Default: 120, Max: 100_000, Whole: true},
	},
	Files: files,
	Build: build,
}

type (
	// Spin turns an entity, and so swings its children around it.
	Spin struct{ RadiansPerSecond float64 }
	// Planet tags what can have a moon.
	Planet struct{}
)

// Rules is the resource that holds the sim's parameters.
type Rules struct{ Asteroids int }

// A body describes something that circles something else.
type body struct {
	name, glyph    string
	color          uint32
	radius, period float64
}

func setup(rules ecs.Res[Rules], rand ecs.ResMut[ecs.Rand], commands ecs.Commands) {
	sun := commands.SpawnNamed("Sun").Insert(
		scene.At(0, 0), scene.Sprite{Size: scene.Vec2{X: 76, Y: 76}, Texture: "circle", Color: scene.RGB(0xffd75f), Layer: 1},
	).ID()

	mercury := spawnBody(commands, sun, body{"Mercury", "•", 0xd7af87, 82, 4})
	earth := spawnBody(commands, sun, body{"Earth", "●", 0x5fafff, 135, 10})
	jupiter := spawnBody(commands, sun, body{"Jupiter", "◉", 0xffaf5f, 245, 28})
	for _, planet := range []ecs.Entity{mercury, earth, jupiter} {
		commands.Entity(planet).Insert(Planet{})
	}
	spawnBody(commands, earth, body{"Moon", "o", 0xd0d0d0, 36, 2.2})
	spawnBody(commands, jupiter, body{"Io", "•", 0xffd75f, 30, 1.7})
	spawnBody(commands, jupiter, body{"Europa", "o", 0x87d7d7, 52, 4.3})

	spawnRing(commands, rand.Get(), sun, ring{"Corona", 70, 40, 54, -9, 0xff875f})
	spawnRing(commands, rand.Get(), sun, ring{"EarthTrack", 40, 135, 135, 90, 0x34507a})
	spawnRing(commands, rand.Get(), sun, ring{"JupiterTrack", 70, 245, 245, 250, 0x66503a})
	spawnRing(commands, rand.Get(), sun, ring{"Belt", rules.Get().Asteroids, 182, 200, 45, 0x8a7f76})
	spawnRing(commands, rand.Get(), sun, ring{"Stars", 70, 300, 560, 600, 0x6c7a96})
	commands.SpawnNamed("Camera").Insert(scene.At(0, 0), scene.Camera{OrthoSize: 300, AspectRatio: 1})
}

// spawnBody builds the chain parent → arm → body, and returns the body.
func spawnBody(commands ecs.Commands, parent ecs.Entity, b body) ecs.Entity {
	arm := commands.SpawnNamed(b.name+"Arm").SetParent(parent).Insert(
		scene.Transform{Rotation: scene.RotationZ(b.radius)}, // any angle, so that they do not start in a row
		Spin{2 * math.Pi / b.period},
	).ID()
	return commands.SpawnNamed(b.name).SetParent(arm).Insert(
		scene.At(b.radius, 0), scene.Sprite{Glyph: b.glyph, Color: scene.RGB(b.color), Layer: 1},
	).ID()
}

// A ring describes specks that all hang on one arm.
type ring struct {
	name                 string
	specks               int
	inner, outer, period float64
	color                uint32
}

func spawnRing(commands ecs.Commands, rand *ecs.Rand, parent ecs.Entity, r ring) {
	arm := commands.SpawnNamed(r.name).SetParent(parent).Insert(scene.At(0, 0), Spin{2 * math.Pi / r.period}).ID()
	for i := range r.specks {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(r.specks))
		radius := math.Sqrt(rand.Range(r.inner*r.inner, r.outer*r.outer))
		commands.Spawn().SetParent(arm).Insert(
			scene.At(cos*radius, sin*radius), scene.Sprite{Size: scene.Vec2{X: 1, Y: 1}, Color: scene.RGB(r.color)},
		)
	}
}

// spin changes rotations, and never a position.
func spin(time ecs.Res[ecs.Time], arms ecs.Query2[ecs.Mut[scene.Transform], Spin]) {
	for _, row := range arms.All() {
		transform, spin := row.Get()
		transform.Rotation = transform.Rotation.Mul(scene.RotationZ(spin.RadiansPerSecond * time.Get().Delta))
	}
}

// passMoon changes one link in the hierarchy, and the Moon circles another planet.
func passMoon(input ecs.Res[ecs.Input], planets ecs.Query1[Planet], world *ecs.World, commands ecs.Commands) {
	if !input.Get().IsKeyPressed(ecs.Space) {
		return
	}
	arm, ok := world.FindEntityByName("MoonArm")
	if !ok {
		return
	}
	owner, _ := ecs.TryGet[ecs.Parent](world, arm)
	var all []ecs.Entity
	for planet := range planets.All() {
		all = append(all, planet)
	}
	// Rows move when a planet gains or loses Children, so their order is no guide.
	slices.Sort(all)
	if len(all) > 0 {
		commands.Entity(arm).SetParent(all[(slices.Index(all, owner.Entity)+1)%len(all)])
	}
}

func build(app *ecs.App, params sims.Params) error {
	ecs.Resource[Rules](app.World()).Asteroids = params.Int("asteroids")
	app.AddStartupSystem(setup)
	app.AddSystem(spin)
	app.AddSystem(passMoon)
	return nil
}
