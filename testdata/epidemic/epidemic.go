// Package epidemic is a spatial SEIR epidemic: a large world with plots of its own.
package epidemic

import (
	"math"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene"
	"github.com/ecs-sandbox/ecs-sandbox/sims"
)

const half = 400.0 // the town reaches this far each way

type (
	Walk        struct{ VX, VY float64 }
	Susceptible struct{}
	Exposed     struct{ Left float64 }
	Infectious  struct{ Left float64 }
	Recovered   struct{}
	Vaccinated  struct{}
	// InfectedBy is the transmission tree.
	InfectedBy struct{}
)

func (InfectedBy) Relation() ecs.Relation { return ecs.Relation{Exclusive: true} }

type (
	Model struct {
		People                   int
		Vaccinated, Beta, Radius float64
		Latent, Sick             float64
	}
	Spreader struct {
		X, Y float64
		Who  ecs.Entity
		Next int32
	}
	Grid struct {
		Head []int32
		All  []Spreader
	}
	Census struct{ S, E, I, R, Peak int }
)

var grey, yellow, red, green, blue = scene.RGB(0x606060), scene.RGB(0xffd75f), scene.RGB(0xff3030), scene.RGB(0x30c060), scene.RGB(0x4080ff)

func setup(model ecs.Res[Model], rand ecs.ResMut[ecs.Rand], commands ecs.Commands) {
	m, r := model.Get(), rand.Get()
	for i := range m.People {
		angle := r.Range(0, 2*math.Pi)
		dot := scene.Sprite{Size: scene.Vec2{X: 1, Y: 1}, Color: grey}
		var state any = Susceptible{}
		if i < 10 {
			state, dot.Color = Infectious{m.Sick}, red
		} else if r.Float64() < m.Vaccinated {
			state, dot.Color = Vaccinated{}, blue
		}
		commands.Spawn().Insert(scene.At(r.Range(-half, half), r.Range(-half, half)), dot,
			Walk{40 * math.Cos(angle), 40 * math.Sin(angle)}, state)
	}
	commands.SpawnNamed("Camera").Insert(scene.At(0, 0), scene.Camera{OrthoSize: half, AspectRatio: 1})
}

func move(time ecs.Res[ecs.Time], people ecs.Query2[ecs.Mut[scene.Transform], ecs.Mut[Walk]]) {
	dt := time.Get().Delta
	for _, row := range people.All() {
		t, w := row.Get()
		t.Position.X += w.VX * dt
		t.Position.Y += w.VY * dt
		if math.Abs(t.Position.X) > half {
			w.VX = -w.VX
		}
		if math.Abs(t.Position.Y) > half {
			w.VY = -w.VY
		}
	}
}

// The grid keeps a linked list of spreaders for each cell.
func side(m Model) int { return int(2*half/m.Radius) + 5 }

func cell(m Model, x, y float64) int {
	return (int((x+half)/m.Radius)+2)*side(m) + int((y+half)/m.Radius) + 2
}

func index(model ecs.Res[Model], grid ecs.ResMut[Grid], sick ecs.Query2[scene.Transform, Infectious]) {
	m, g := model.Get(), grid.Get()
	g.Head = append(g.Head[:0], make([]int32, side(m)*side(m))...)
	g.All = g.All[:0]
	for who, row := range sick.All() {
		t, _ := row.Get()
		at := cell(m, t.Position.X, t.Position.Y)
		g.All = append(g.All, Spreader{t.Position.X, t.Position.Y, who, g.Head[at]})
		g.Head[at] = int32(len(g.All))
	}
}

func infect(time ecs.Res[ecs.Time], model ecs.Res[Model], grid ecs.Res[Grid], rand ecs.ResMut[ecs.Rand],
	people ecs.Query2[scene.Transform, Susceptible], commands ecs.Commands) {
	m, g := model.Get(), grid.Get()
	chance, n := m.Beta*time.Get().Delta, side(m)
people:
	for who, row := range people.All() {
		t, _ := row.Get()
		at := cell(m, t.Position.X, t.Position.Y)
		for dx := -1; dx <= 1; dx++ {
			for dy := -1; dy <= 1; dy++ {
				for i := g.Head[at+dx*n+dy]; i != 0; i = g.All[i-1].Next {
					s := g.All[i-1]
					if math.Hypot(s.X-t.Position.X, s.Y-t.Position.Y) < m.Radius && rand.Get().Float64() < chance {
						commands.Entity(who).Remove(Susceptible{}).Insert(Exposed{m.Latent}).Relate(InfectedBy{}, s.Who)
						continue people
					}
				}
			}
		}
	}
}

func incubate(time ecs.Res[ecs.Time], model ecs.Res[Model], people ecs.Query2[ecs.Mut[Exposed], ecs.Mut[scene.Sprite]], commands ecs.Commands) {
	for who, row := range people.All() {
		e, dot := row.Get()
		dot.Color = yellow
		if e.Left -= time.Get().Delta; e.Left <= 0 {
			dot.Color = red
			commands.Entity(who).Remove(Exposed{}).Insert(Infectious{model.Get().Sick})
		}
	}
}

func heal(time ecs.Res[ecs.Time], people ecs.Query2[ecs.Mut[Infectious], ecs.Mut[scene.Sprite]], commands ecs.Commands) {
	for who, row := range people.All() {
		i, dot := row.Get()
		if i.Left -= time.Get().Delta; i.Left <= 0 {
			dot.Color = green
			commands.Entity(who).Remove(Infectious{}).Insert(Recovered{})
		}
	}
}

func count(census ecs.ResMut[Census], s ecs.Query1[Susceptible], e ecs.Query1[Exposed], i ecs.Query1[Infectious], r ecs.Query1[Recovered]) {
	c := census.Get()
	c.S, c.E, c.I, c.R = s.Count(), e.Count(), i.Count(), r.Count()
	c.Peak = max(c.Peak, c.I)
}

func build(app *ecs.App, p sims.Params) error {
	*ecs.Resource[Model](app.World()) = Model{p.Int("people"), p["vaccinated"], p["beta"], p["radius"], 0.3, 1}
	app.AddStartupSystem(setup)
	day := app.AddSet(ecs.FixedUpdate, "day", ecs.Chain())
	for _, system := range []any{move, index, infect, incubate, heal, count} {
		day.AddSystem(system)
	}
	return nil
}

var Sim = sims.Sim{
	Name: "epi", Description: "a spatial SEIR epidemic", Build: build,
	Plots: []string{"Census.s, Census.e, Census.i, Census.r"},
	Params: []sims.Param{
		{Name: "people", Description: "population", Default: 20000, Min: 10, Max: 1e6, Whole: true},
		{Name: "vaccinated", Description: "share that is immune", Max: 1},
		{Name: "beta", Description: "infections a second in contact", Default: 2.5, Max: 60},
		{Name: "radius", Description: "reach of a contact", Default: 4, Min: 1, Max: 50},
	},
}
