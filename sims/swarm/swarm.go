// Package swarm moves a great many specks, and does nothing else.
//
// All the specks have the same components, so they share one table, in which each
// component is a column: a plain slice. Moving them is a loop over two slices,
// which is the work that a processor does best.
package swarm

import (
	"embed"
	"math"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene"
	"github.com/ecs-sandbox/ecs-sandbox/sims"
)

//go:embed *.go
var files embed.FS

// Sim is the swarm.
var Sim = sims.Sim{
	Name:        "swarm",
	Description: "specks that move and nothing else: why columns are fast",
	Controls:    "T shows the one table that they share",
	Params: []sims.Param{
		{Name: "count", Description: "specks", Default: 2000, Max: 3_000_000, Whole: true},
	},
	Files: files,
	Build: build,
}

// Swing is a speck's velocity, and how hard a spring pulls it to the middle.
type Swing struct {
	Velocity scene.Vec2
	Pull     float64
}

// Rules is the resource that holds the sim's parameters.
type Rules struct{ Count int }

// setup lays the specks along a few arms. In one cycle the outermost ring goes round
// once, the next twice, and so on, so the arms wind up, scatter and meet again.
func setup(rules ecs.Res[Rules], rand ecs.ResMut[ecs.Rand], world *ecs.World) {
	const arms, rings, cycleSeconds = 3, 36, 150
	const halfWidth, halfHeight = 380, 240
	world.Spawn(ecs.Name{Value: "Camera"}, scene.At(0, 0), scene.Camera{OrthoSize: 250, AspectRatio: 1.55})

	for i := range rules.Get().Count {
		inwards := rand.Get().Float64()
		radius := 1 - 0.92*inwards
		turnRate := 2 * math.Pi * math.Ceil(inwards*rings) / cycleSeconds
		sin, cos := math.Sincos(2*math.Pi*float64(i%arms)/arms + rand.Get().Range(-0.035, 0.035)/radius)
		x, y := halfWidth*radius, halfHeight*radius
		world.Spawn(
			scene.At(x*cos, y*sin),
			Swing{scene.Vec2{X: -x * sin * turnRate, Y: y * cos * turnRate}, turnRate * turnRate},
			scene.Sprite{Size: scene.Vec2{X: 1, Y: 1}, Color: rainbow(inwards)},
		)
	}
}

func rainbow(share float64) scene.Color {
	wave := func(peak float64) float64 { return 0.62 + 0.38*math.Cos(5*share-peak) }
	return scene.Color{R: wave(3.4), G: wave(5.6), B: wave(0.9), A: 1}
}

// move takes the rows in batches, on all cores at once. A batch writes only to its
// own stretch of the columns, so the result is the same on any number of cores.
func move(time ecs.Res[ecs.Time], specks ecs.Query2[ecs.Mut[scene.Transform], ecs.Mut[Swing]]) {
	delta := time.Get().Delta
	specks.Parallel(func(batch ecs.Batch) {
		transforms, swings := ecs.Column[scene.Transform](batch), ecs.Column[Swing](batch)
		for i := range transforms {
			at, swing := &transforms[i].Position, &swings[i]
			at.X, swing.Velocity.X = leapfrog(at.X, swing.Velocity.X, swing.Pull, delta)
			at.Y, swing.Velocity.Y = leapfrog(at.Y, swing.Velocity.Y, swing.Pull, delta)
		}
	})
}

// leapfrog applies the pull halfway through the move, which keeps an orbit from
// growing or shrinking however long it runs.
func leapfrog(position, velocity, pull, delta float64) (float64, float64) {
	position += velocity * delta / 2
	velocity -= position * pull * delta
	return position + velocity*delta/2, velocity
}

func build(app *ecs.App, params sims.Params) error {
	ecs.Resource[Rules](app.World()).Count = params.Int("count")
	app.AddStartupSystem(setup)
	app.AddSystem(move)
	return nil
}
