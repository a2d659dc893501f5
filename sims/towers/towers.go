// Package towers is a tower defence, built from the parts of a modern ECS.
//
//   - States say which systems run: game.go.
//   - Relations tie a tower to its target and to its owner: building.go and battle.go.
//   - Observers turn a shot into a wound, a wound into a death and a death into a coin: observers.go.
//   - Gizmos draw the ranges and the beams: display.go.
package towers

import (
	"embed"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene"
	"github.com/ecs-sandbox/ecs-sandbox/sims"
)

//go:embed *.go
var files embed.FS

// Sim is the game.
var Sim = sims.Sim{
	Name:        "towers",
	Description: "a tower defence: states, relations, observers and gizmos",
	Controls:    "WASD, Space builds, 1 2 choose, x sells",
	Params: []sims.Param{
		{Name: "gold", Description: "gold at the start", Default: 40, Min: 0, Max: 10_000, Whole: true},
	},
	Files: files,
	Build: build,
}

// Game is a state: it is always just one of these.
type Game string

// Wave is a second state, which changes on its own.
type Wave string

const (
	menu    Game = "menu"
	playing Game = "playing"
	over    Game = "over"

	calm   Wave = "calm"
	attack Wave = "attack"
)

type (
	// Builder is the player, who walks from tile to tile.
	Builder struct {
		// Kind is the tower that it would build.
		Kind string
		// Stride is the time until it may take another step.
		Stride float64
	}
	// Tower shoots at a creep within its range, each time that it has reloaded.
	Tower struct {
		Cost          int
		Range, Damage float64
		Freezes       bool
		Reload        ecs.Timer
	}
	// Creep walks down the road.
	Creep struct{ Speed, Walked float64 }
	// Health is what a creep can take.
	Health struct{ Value, Max float64 }
	// Frozen slows a creep until it thaws.
	Frozen struct{ Thaw ecs.Timer }
	// Dead tags a creep for the moment between its last wound and its despawn.
	Dead struct{}
	// Coin waits for the builder to pick it up.
	Coin struct{ Worth int }
	// Beam is the trace of a shot.
	Beam struct{ To scene.Vec3 }
	// Lifetime despawns its entity.
	Lifetime struct{ Timer ecs.Timer }
	// Scoreboard tags the line of text at the top.
	Scoreboard struct{}
)

// Requires gives every creep a place and a look, so that no spawn can forget them.
func (Creep) Requires() []any {
	return []any{scene.Transform{Position: road[0]}, scene.Sprite{Glyph: "●", Color: red, Layer: 2}}
}

// Targets links a tower to the creep that it shoots at.
type Targets struct{}

// Relation allows one target at a time. When the creep is despawned, the link just goes.
func (Targets) Relation() ecs.Relation { return ecs.Relation{Exclusive: true} }

// OwnedBy links a tower to the builder, and a beam to its tower.
type OwnedBy struct{}

// Relation despawns whatever is owned together with its owner.
func (OwnedBy) Relation() ecs.Relation {
	return ecs.Relation{Exclusive: true, Acyclic: true, DespawnWithTarget: true}
}

type (
	// Fire is triggered for a tower that has reloaded.
	Fire struct{}
	// Hit is triggered for the creep that it strikes.
	Hit struct {
		Damage  float64
		Freezes bool
	}
)

type (
	// Score is the resource that says how things stand.
	Score struct{ Gold, Lives int }
	// Siege is the resource that plans the waves.
	Siege struct {
		Wave, CreepsToCome int
		Calm               ecs.Timer
	}
	// Rules is the resource that holds the sim's parameters.
	Rules struct{ Gold int }
)

func build(app *ecs.App, params sims.Params) error {
	ecs.Resource[Rules](app.World()).Gold = params.Int("gold")
	ecs.AddState(app, menu, playing, over)
	ecs.AddState(app, calm, attack)

	app.AddStartupSystem(layRoad)
	app.OnEnter(menu, showTitle)
	app.OnEnter(playing, newGame)
	app.OnEnter(over, showEnd)
	app.OnEnter(attack, muster)
	app.AddSystemToSchedule(ecs.PreUpdate, start, ecs.RunIf(notPlaying))

	// A set gives all its systems one condition, and a chain runs them in this order.
	battle := app.AddSet(ecs.FixedUpdate, "battle", ecs.Chain(), ecs.InState(playing))
	battle.AddSystem(countDown, ecs.InState(calm))
	battle.AddSystem(sendCreep, ecs.InState(attack), ecs.Every(700*time.Millisecond))
	battle.AddSystem(march)
	battle.AddSystem(aim)
	battle.AddSystem(shoot)
	battle.AddSystem(thaw)
	battle.AddSystem(expire)
	battle.AddSystem(endWave, ecs.InState(attack))

	building := app.AddSet(ecs.FixedPostUpdate, "building", ecs.Chain(), ecs.InState(playing))
	building.AddSystem(walk)
	building.AddSystem(collect)
	building.AddSystem(trade)

	// An observer is in no schedule. Its first parameter says what sets it off.
	app.AddObserver(zap)
	app.AddObserver(wound)
	app.AddObserver(dropLoot)
	app.AddObserver(bury)

	app.AddSystem(drawRanges)
	app.AddSystem(drawBeams)
	app.AddSystem(showCreeps)
	app.AddSystem(showScore)
	return nil
}
