package towers

import (
	"fmt"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene"
)

const (
	lives       = 10
	calmSeconds = 3
)

// showTitle runs once, as the game enters the menu. No system has to take the title away again.
func showTitle(commands ecs.Commands) {
	spawnBanner(commands, " T O W E R S \n\n Space to play ").DespawnOnExit(menu)
}

func showEnd(siege ecs.Res[Siege], commands ecs.Commands) {
	spawnBanner(commands, fmt.Sprintf(" The keep fell in wave %d \n\n Space to play again ", siege.Get().Wave)).DespawnOnExit(over)
}

func spawnBanner(commands ecs.Commands, words string) ecs.EntityCommands {
	return commands.SpawnNamed("Banner").Insert(scene.At(0, 0), scene.Text{Content: words, Color: gold})
}

func notPlaying(game ecs.State[Game]) bool { return game.Get() != playing }

// start only asks for the state. It changes at the start of the next frame, and then newGame runs.
func start(input ecs.Res[ecs.Input], commands ecs.Commands) {
	if input.Get().IsKeyPressed(ecs.Space) {
		commands.SetState(playing)
	}
}

// newGame ties the builder to the state "over", so it is despawned when the next game begins.
// The towers need no such tie, because OwnedBy despawns them with their owner.
func newGame(rules ecs.Res[Rules], commands ecs.Commands) {
	commands.InsertResource(Score{Gold: rules.Get().Gold, Lives: lives})
	commands.InsertResource(Siege{Calm: ecs.Timer{Duration: calmSeconds, Repeat: true}})
	commands.SetState(calm)
	builder := commands.SpawnNamed("Builder").DespawnOnExit(over).Insert(
		Builder{Kind: laser}, scene.At(0, 3*tile), scene.Sprite{Glyph: "☺", Color: scene.RGB(0xffffff), Layer: 3},
	).ID()
	spawnTower(commands, laser, tileAt(-3, 1), builder)
	spawnTower(commands, laser, tileAt(-1, -1), builder)
}

func countDown(time ecs.Res[ecs.Time], siege ecs.ResMut[Siege], commands ecs.Commands) {
	if siege.Get().Calm.Tick(time.Get().Delta) {
		commands.SetState(attack)
	}
}

// muster runs once, as an attack begins.
func muster(siege ecs.ResMut[Siege]) {
	siege.Get().Wave++
	siege.Get().CreepsToCome = 4 + siege.Get().Wave
}

func endWave(siege ecs.Res[Siege], creeps ecs.Query1[Creep], commands ecs.Commands) {
	if siege.Get().CreepsToCome == 0 && creeps.IsEmpty() {
		commands.SetState(calm)
	}
}
