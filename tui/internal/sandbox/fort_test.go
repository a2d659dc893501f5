package sandbox

import (
	"embed"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene"
	"github.com/ecs-sandbox/ecs-sandbox/sims"
)

//go:embed fort_test.go
var fortFiles embed.FS

// fort is a sim with states, a set, observers, relations and gizmos. Space begins the
// siege in the next frame. The tower then shoots a wolf every third frame, which leaves a coin.
var fort = sims.Sim{
	Name: "fort", Files: fortFiles,
	Build: func(app *ecs.App, _ sims.Params) error {
		ecs.AddState(app, Peace, Siege)
		app.AddStartupSystem(build)
		app.OnEnter(Siege, howl)
		app.AddSystem(begin)
		combat := app.AddSet(ecs.Update, "combat", ecs.Chain(), ecs.InState(Siege))
		combat.AddSystem(aim)
		combat.AddSystem(shoot, ecs.Every(50*time.Millisecond))
		app.AddSystem(outline)
		app.AddObserver(wound)
		app.AddObserver(dropCoin)
		return nil
	},
}

type Phase string

const (
	Peace Phase = "peace"
	Siege Phase = "siege"
)

type (
	Tower   struct{ Last ecs.Entity }
	Wolf    struct{ Mood Mood }
	Targets struct{}
	Follows struct{}
	Hit     struct{ By ecs.Entity }
	Mood    int
)

func (m Mood) String() string { return [...]string{"Calm", "Angry"}[m] }

func (Targets) Relation() ecs.Relation { return ecs.Relation{Exclusive: true} }
func (Follows) Relation() ecs.Relation { return ecs.Relation{} }

func build(commands ecs.Commands) {
	commands.SpawnNamed("Tower").Insert(Tower{}, scene.At(-600, 0), scene.Sprite{Glyph: "T"})
}

func howl(commands ecs.Commands) {
	leader := commands.SpawnNamed("Wolf").Insert(Wolf{1}, scene.At(600, 0), scene.Sprite{Glyph: "W"}).ID()
	for _, y := range []float64{-400, 400} {
		commands.SpawnNamed("Cub").Insert(Wolf{}, scene.At(700, y), scene.Sprite{Glyph: "w"}).Relate(Follows{}, leader)
	}
}

func begin(input ecs.Res[ecs.Input], commands ecs.Commands) {
	if input.Get().IsKeyPressed(ecs.Space) {
		commands.SetState(Siege)
	}
}

func aim(towers ecs.Query1[Tower], wolves ecs.Query1[Wolf], commands ecs.Commands) {
	for tower := range towers.All() {
		for wolf := range wolves.All() {
			commands.Entity(tower).Relate(Targets{}, wolf)
			break
		}
	}
}

func shoot(towers ecs.Query1[ecs.Mut[Tower]], targets ecs.Relations[Targets], commands ecs.Commands) {
	for tower, row := range towers.All() {
		for _, wolf := range targets.Targets(tower) {
			row.Get().Last = wolf
			commands.Entity(wolf).Trigger(Hit{By: tower})
		}
	}
}

func outline(gizmos scene.Gizmos) {
	gizmos.Circle(scene.Vec2{X: -600}, 250)
	gizmos.Text(scene.Vec2{X: -600, Y: 400}, "range")
}

func wound(hit ecs.On[Hit], commands ecs.Commands) { commands.Despawn(hit.Entity()) }

func dropCoin(_ ecs.OnRemove[Wolf], commands ecs.Commands) {
	commands.SpawnNamed("Coin").Insert(scene.At(300, 200), scene.Sprite{Glyph: "$"})
}
