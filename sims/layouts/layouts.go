// Package layouts keeps the same particles three times: as fat records, in tables and
// in sparse sets. One system for each layout does the same work: it moves every
// particle, and gives or takes a tag on a few.
//
// The three stores are plain slices, each in a resource and in a file of its own. They
// do not use the engine's tables, so their times differ by the layout alone. Raise
// cold, and objects slows down. Raise churn too, and tables does.
package layouts

import (
	"embed"
	"fmt"
	"math"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene"
	"github.com/ecs-sandbox/ecs-sandbox/sims"
)

//go:embed *.go
var files embed.FS

// Sim is the experiment.
var Sim = sims.Sim{
	Name:        "layouts",
	Description: "the same particles as fat records, in tables and in sparse sets: which is fastest?",
	Controls:    "compare their times in Systems",
	Params: []sims.Param{
		{Name: "count", Description: "particles in each layout", Default: 10_000, Min: 1, Max: 1_000_000, Whole: true},
		{Name: "cold", Description: "bytes of each particle that the loop never uses, in steps of 8", Default: 128, Max: 1024, Whole: true},
		{Name: "churn", Description: "the share of particles that gain or lose the tag in each frame", Default: 0.002, Max: 1},
	},
	Files: files,
	Build: build,
}

const (
	numberBytes  = 8           // of a float64
	maxColdBytes = 128_000_000 // in one layout
)

// A Particle is all that a layout knows about one id. No layout stores it in this form.
type Particle struct {
	Position, Velocity scene.Vec2
	Tagged             bool
	// Cold stands for everything that moving does not need: a name, a sprite, an inventory.
	Cold []float64
}

// Rules is the resource that holds the sim's parameters.
type Rules struct {
	Count, ColdBytes int
	Churn            float64
}

// Churn is the resource that says whose tag changes in this frame. All three layouts
// read it, so they stay equal in whichever order their systems run.
type Churn struct {
	Shuffled []int32 // every id, once
	From, To int
}

func (c Churn) chosen() []int32 { return c.Shuffled[c.From:c.To] }

// fill gives each new particle to all three layouts. Ids count up from 0.
func fill(
	rules ecs.Res[Rules], rand ecs.ResMut[ecs.Rand], churn ecs.ResMut[Churn],
	objects ecs.ResMut[ObjectStore], tables ecs.ResMut[TableStore], sparse ecs.ResMut[SparseStore],
) {
	random, shuffled := rand.Get(), make([]int32, rules.Get().Count)
	cold := make([]float64, rules.Get().ColdBytes/numberBytes)
	for id := range int32(len(shuffled)) {
		for i := range cold {
			cold[i] = float64(id)
		}
		particle := Particle{
			Position: scene.Vec2{X: random.Range(-1, 1), Y: random.Range(-1, 1)},
			Velocity: scene.Vec2{X: random.Range(-0.4, 0.4), Y: random.Range(-0.3, 0.3)},
			Tagged:   id%2 == 0,
			Cold:     cold,
		}
		objects.Get().add(particle)
		tables.Get().add(id, particle)
		sparse.Get().add(id, particle)

		place := random.IntN(int(id) + 1)
		shuffled[id], shuffled[place] = shuffled[place], id
	}
	churn.Get().Shuffled = shuffled
}

// choose picks a stretch of the shuffled ids. While time stands still, it picks none.
func choose(time ecs.Res[ecs.Time], rules ecs.Res[Rules], rand ecs.ResMut[ecs.Rand], churn ecs.ResMut[Churn]) {
	c := churn.Get()
	if time.Get().Delta == 0 {
		c.From = c.To
		return
	}
	length := int(math.Round(rules.Get().Churn * float64(len(c.Shuffled))))
	c.From = rand.Get().IntN(len(c.Shuffled) - length + 1)
	c.To = c.From + length
}

// advance moves a particle along one axis. Positions go from -1 to 1, and wrap around.
func advance(position, velocity, delta float64) float64 {
	position += velocity * delta
	if math.Abs(position) > 1 {
		position -= math.Copysign(2, position)
	}
	return position
}

func build(app *ecs.App, params sims.Params) error {
	count, cold := params.Int("count"), params.Int("cold")
	if cold%numberBytes != 0 {
		return fmt.Errorf("cold must be a multiple of %d, not %d. Try cold=%d", numberBytes, cold, cold-cold%numberBytes)
	}
	if most := maxColdBytes / count / numberBytes * numberBytes; cold > most {
		return fmt.Errorf("%d particles with %d cold bytes each need too much memory. Try cold=%d, or a lower count", count, cold, most)
	}
	*ecs.Resource[Rules](app.World()) = Rules{Count: count, ColdBytes: cold, Churn: params["churn"]}
	app.AddStartupSystem(fill)
	app.AddStartupSystem(setup)
	app.AddSystemToSchedule(ecs.PreUpdate, choose)
	app.AddSystem(objects)
	app.AddSystem(tables)
	app.AddSystem(sparse)
	app.AddSystemToSchedule(ecs.PostUpdate, show)
	return nil
}
