// Package fireworks spawns and despawns entities by the hundred.
//
// One event leads to the next, and each link of the chain takes a frame:
//
//	Launch → a rocket → Burst → sparks → Crackle → glitter
//
// No system cleans up what it has spawned. Each entity gets a Lifetime, and expire despawns it.
package fireworks

import (
	"embed"
	"math"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene"
	"github.com/ecs-sandbox/ecs-sandbox/sims"
)

//go:embed *.go
var files embed.FS

// Sim is the firework display.
var Sim = sims.Sim{
	Name:        "fireworks",
	Description: "spawning and despawning in bulk, lifetimes, and a chain of events",
	Controls:    "Space or a click sends up a rocket",
	Params: []sims.Param{
		{Name: "sparks", Description: "sparks in a burst", Default: 140, Min: 1, Max: 20_000, Whole: true},
		{Name: "rate", Description: "rockets a second", Default: 1.3, Max: 30},
	},
	Files: files,
	Build: build,
}

const ground, gravity = -250, 70

type (
	// Lifetime is the time that an entity has left, of the time that it was given.
	Lifetime struct{ Left, Span float64 }
	// Drag is the share of its speed that the air takes from an entity in a second.
	Drag struct{ Value float64 }
	// Rocket bursts when its Lifetime ends.
	Rocket struct{ Shell Shell }
	// Crackles tags a spark that ends in glitter.
	Crackles struct{}
)

// A Shell is what a rocket carries.
type Shell struct {
	Outer, Inner scene.Color
	Power, Tilt  float64
	// Ring lays the outer sparks in a circle, not a ball.
	Ring, Crackling bool
}

// The events, in the order of the chain.
type (
	// Launch asks for a rocket that will burst at a place.
	Launch struct {
		Target scene.Vec3
		Shell  Shell
	}
	// Burst tells that a rocket has got there.
	Burst struct {
		At    scene.Vec3
		Shell Shell
	}
	// Crackle tells that a crackling spark has burnt out.
	Crackle struct{ At scene.Vec3 }
)

// Rules is the resource that holds the sim's parameters.
type Rules struct {
	Sparks int
	Rate   float64
}

func setup(rand ecs.ResMut[ecs.Rand], commands ecs.Commands) {
	commands.SpawnNamed("Camera").Insert(scene.At(0, 0), scene.Camera{OrthoSize: -ground, AspectRatio: 1.5})
	skyline := commands.SpawnNamed("Skyline").Insert(scene.At(0, ground)).ID()
	for x := -600.0; x < 600; x += 40 {
		height := rand.Get().Range(20, 75)
		commands.SpawnNamed("House").SetParent(skyline).Insert(
			scene.At(x, height/2), scene.Sprite{Size: scene.Vec2{X: 40, Y: height}, Color: scene.RGB(0x323a5a), Layer: 1},
		)
	}
}

// direct asks for a rocket now and then, and for each press of Space or click.
func direct(
	time ecs.Res[ecs.Time], input ecs.Res[ecs.Input], rules ecs.Res[Rules],
	wait ecs.Local[float64], rand ecs.ResMut[ecs.Rand], launches ecs.EventWriter[Launch],
) {
	random := rand.Get()
	*wait.Get() -= rules.Get().Rate * time.Get().Delta
	if *wait.Get() < 0 || input.Get().IsKeyPressed(ecs.Space) {
		*wait.Get() = random.Range(0.3, 1.7)
		launches.Send(Launch{scene.Vec3{X: random.Range(-280, 280), Y: random.Range(0, 150)}, anyShell(random)})
	}
	if input.Get().IsKeyPressed(ecs.MouseLeft) {
		x, y := input.Get().MousePosition()
		launches.Send(Launch{scene.Vec3{X: x, Y: y}, anyShell(random)})
	}
}

func anyShell(rand *ecs.Rand) Shell {
	colors := [...]uint32{0xff5f87, 0xffaf5f, 0xffe75f, 0x5fff87, 0x5fd7ff, 0xd787ff}
	return Shell{
		Outer: scene.RGB(colors[rand.IntN(len(colors))]), Inner: scene.RGB(colors[rand.IntN(len(colors))]),
		Power: rand.Range(190, 300), Tilt: rand.Range(0, math.Pi),
		Ring: rand.IntN(4) == 0, Crackling: rand.IntN(3) == 0,
	}
}

// launch throws a rocket so that it reaches its target just as its time is up.
func launch(launches ecs.EventReader[Launch], commands ecs.Commands) {
	const seconds = 1.2
	for event := range launches.All() {
		pad := scene.At(event.Target.X*0.6, ground)
		throw := event.Target.Sub(pad.Position).Scale(1 / seconds).Add(scene.Vec3{Y: gravity * seconds / 2})
		commands.SpawnNamed("Rocket").Insert(
			Rocket{event.Shell}, Lifetime{seconds, seconds}, Drag{}, pad, scene.Velocity{Linear: throw},
			scene.Sprite{Glyph: "•", Color: scene.RGB(0xffd7af)},
		)
	}
}

// burst spreads sparks evenly over a ball, each a golden angle round from the last.
func burst(bursts ecs.EventReader[Burst], rules ecs.Res[Rules], commands ecs.Commands) {
	const goldenAngle = 2.399963
	for event := range bursts.All() {
		shell, sparks := event.Shell, rules.Get().Sparks
		for i := range sparks {
			depth := (float64(i) + 0.5) / float64(sparks)
			sin, cos := math.Sincos(goldenAngle * float64(i))
			way, color := scene.Vec3{X: cos, Y: sin}.Scale(math.Sqrt(1-depth*depth)), shell.Outer
			switch {
			case i%4 == 0:
				way, color = way.Scale(0.4), shell.Inner
			case shell.Ring:
				way = scene.RotationZ(shell.Tilt).Rotate(scene.Vec3{X: cos, Y: sin / 2})
			}
			spark := spawnSpark(commands, event.At, way.Scale(shell.Power), color, 1.5+0.1*float64(i%7))
			if shell.Crackling && i%9 == 1 {
				spark.Insert(Crackles{})
			}
		}
	}
}

// crackle is the last link of the chain.
func crackle(crackles ecs.EventReader[Crackle], commands ecs.Commands) {
	for event := range crackles.All() {
		for i := range 5 {
			sin, cos := math.Sincos(2 * math.Pi * float64(i) / 5)
			spawnSpark(commands, event.At, scene.Vec3{X: cos, Y: sin}.Scale(60), scene.RGB(0xfff5d7), 0.45)
		}
	}
}

type rockets struct {
	ecs.Query1[scene.Transform]
	_ ecs.With[Rocket]
}

// trail drops an ember behind each rocket, in every other step.
func trail(time ecs.Res[ecs.Time], rockets rockets, commands ecs.Commands) {
	if time.Get().FixedTick%2 != 0 {
		return
	}
	for _, row := range rockets.All() {
		spawnSpark(commands, row.Get().Position, scene.Vec3{}, scene.RGB(0xd7875f), 0.35)
	}
}

func spawnSpark(commands ecs.Commands, at, velocity scene.Vec3, color scene.Color, seconds float64) ecs.EntityCommands {
	return commands.SpawnNamed("Spark").Insert(
		Lifetime{seconds, seconds}, Drag{2}, scene.At(at.X, at.Y), scene.Velocity{Linear: velocity},
		scene.Sprite{Size: scene.Vec2{X: 1, Y: 1}, Color: color},
	)
}

// fly moves rockets and sparks alike.
func fly(time ecs.Res[ecs.Time], bodies ecs.Query3[ecs.Mut[scene.Transform], ecs.Mut[scene.Velocity], Drag]) {
	delta := time.Get().Delta
	for _, row := range bodies.All() {
		transform, velocity, drag := row.Get()
		velocity.Linear = velocity.Linear.Scale(1 - drag.Value*delta).Sub(scene.Vec3{Y: gravity * delta})
		transform.Position = transform.Position.Add(velocity.Linear.Scale(delta))
	}
}

// age counts every Lifetime down, and dims a spark as it nears the end.
func age(time ecs.Res[ecs.Time], mortals ecs.Query2[ecs.Mut[Lifetime], ecs.Mut[scene.Sprite]]) {
	for _, row := range mortals.All() {
		lifetime, sprite := row.Get()
		lifetime.Left -= time.Get().Delta
		sprite.Color.A = max(0.2, min(2.5*lifetime.Left/lifetime.Span, 1))
	}
}

// expire despawns what has run out of time. For a rocket or a crackling spark, it sends the next event.
func expire(
	mortals ecs.Query2[Lifetime, scene.Transform], rockets ecs.Query1[Rocket], cracklers ecs.Query1[Crackles],
	bursts ecs.EventWriter[Burst], crackles ecs.EventWriter[Crackle], commands ecs.Commands,
) {
	for entity, row := range mortals.All() {
		lifetime, transform := row.Get()
		if lifetime.Left > 0 {
			continue
		}
		commands.Despawn(entity)
		if rocket, ok := rockets.Get(entity); ok {
			bursts.Send(Burst{transform.Position, rocket.Get().Shell})
		}
		if _, ok := cracklers.Get(entity); ok {
			crackles.Send(Crackle{transform.Position})
		}
	}
}

func build(app *ecs.App, params sims.Params) error {
	*ecs.Resource[Rules](app.World()) = Rules{Sparks: params.Int("sparks"), Rate: params["rate"]}
	app.AddStartupSystem(setup)

	app.AddSystemToSchedule(ecs.FixedPreUpdate, direct)
	app.AddSystemToSchedule(ecs.FixedUpdate, trail)
	app.AddSystemToSchedule(ecs.FixedUpdate, fly, ecs.RunAfter("trail"))
	app.AddSystemToSchedule(ecs.FixedUpdate, age, ecs.RunAfter("trail"))
	app.AddSystemToSchedule(ecs.FixedPostUpdate, expire)

	app.AddSystem(launch)
	app.AddSystem(burst)
	app.AddSystem(crackle)
	return nil
}
