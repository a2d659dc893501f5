// Package invaders is a whole game: a demo that plays itself, waves, lives, an end
// and a restart.
//
// No system asks what phase the game is in. Run conditions do, in build below.
// The systems are in game.go, fleet.go and battle.go, and the pieces in assets.
package invaders

import (
	"embed"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene"
	"github.com/ecs-sandbox/ecs-sandbox/sims"
)

//go:embed *.go assets
var files embed.FS

// Sim is the game.
var Sim = sims.Sim{
	Name:        "invaders",
	Description: "a complete game: prefabs, hierarchy, run conditions and a restart",
	Controls:    "arrows or A D move, Space fires",
	Params: []sims.Param{
		{Name: "lives", Description: "hits that end the game", Default: 3, Min: 1, Max: 9, Whole: true},
	},
	Files: files,
	Build: build,
}

// The field reaches this far from its middle.
const halfWidth, halfHeight = 420, 280

type (
	// Piece tags the roots that a restart despawns. Their children go with them.
	Piece struct{}
	// Cannon is the player's piece.
	Cannon struct{ Speed, Reload float64 }
	// Fleet is the parent of all invaders. Only it moves, and they go along.
	Fleet struct {
		Direction, Progress float64
		Steps               int
	}
	// Invader has a glyph for each of its two poses.
	Invader struct{ Poses [2]string }
	// Shot flies until it meets a Target of another side.
	Shot struct {
		Side  string
		Spent bool
	}
	// Target can be shot.
	Target struct {
		Side      string
		HalfWidth float64
		Points    int
	}
	// Debris is despawned when its time is up.
	Debris struct{ Seconds float64 }
)

// The sides. A bunker's is "nobody", so it stops the shots of both.
const earth, aliens = "earth", "invaders"

// The phases of a Game.
const demo, playing, over = "demo", "playing", "over"

type (
	// Game is the resource that says how things stand.
	Game struct {
		Phase              string
		Score, Lives, Wave int
		// Began is the time at which this phase began.
		Began float64
	}
	// Joystick is the resource between whoever plays, a person or the autopilot, and the cannon.
	Joystick struct {
		Move float64
		Fire bool
	}
	// Rules is the resource that holds the sim's parameters.
	Rules struct{ Lives int }
)

// Hit is the event that tells of a shot that has struck.
type Hit struct {
	At     scene.Vec3
	Color  scene.Color
	Points int
}

func inDemo(game ecs.Res[Game]) bool    { return game.Get().Phase == demo }
func isPlaying(game ecs.Res[Game]) bool { return game.Get().Phase == playing }
func inBattle(game ecs.Res[Game]) bool  { return game.Get().Phase != over }

func fleetIsGone(invaders ecs.Query1[Invader]) bool { return invaders.IsEmpty() }

func build(app *ecs.App, params sims.Params) error {
	ecs.Resource[Rules](app.World()).Lives = params.Int("lives")
	app.AddStartupSystem(setup)
	battle := ecs.RunIf(inBattle)

	app.AddSystemToSchedule(ecs.FixedPreUpdate, restart)
	app.AddSystemToSchedule(ecs.FixedPreUpdate, nextWave, battle, ecs.RunIf(fleetIsGone), ecs.RunAfter("restart"))
	app.AddSystemToSchedule(ecs.FixedPreUpdate, autopilot, ecs.RunIf(inDemo), ecs.RunAfter("nextWave"))
	app.AddSystemToSchedule(ecs.FixedPreUpdate, readKeys, ecs.RunIf(isPlaying), ecs.RunAfter("restart"))

	app.AddSystemToSchedule(ecs.FixedUpdate, drive, battle)
	app.AddSystemToSchedule(ecs.FixedUpdate, march, battle)
	app.AddSystemToSchedule(ecs.FixedUpdate, bomb, battle, ecs.RunAfter("drive", "march"))
	app.AddSystemToSchedule(ecs.FixedUpdate, sendSaucer, battle, ecs.RunAfter("bomb"))
	app.AddSystemToSchedule(ecs.FixedUpdate, fly, ecs.RunAfter("sendSaucer"))
	app.AddSystemToSchedule(ecs.FixedUpdate, strike, battle, ecs.RunAfter("fly"))
	app.AddSystemToSchedule(ecs.FixedPostUpdate, referee, battle)

	app.AddSystem(explode)
	app.AddSystem(showGame)
	return nil
}
