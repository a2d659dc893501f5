package invaders

import (
	"fmt"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene"
)

func setup(commands ecs.Commands) {
	commands.SpawnNamed("Camera").Insert(scene.At(0, 0), scene.Camera{OrthoSize: halfHeight, AspectRatio: 1.55})
	commands.SpawnNamed("Status").Insert(scene.At(0, halfHeight-15), scene.Text{Color: scene.RGB(0xa8b4d0)})
	commands.SpawnNamed("Banner").Insert(scene.At(0, -70), scene.Text{Color: scene.RGB(0xffd75f)})
}

// restart clears the field and sets it up again: for a game when Space is pressed,
// and for the demo when there is nothing else to show.
func restart(
	time ecs.Res[ecs.Time], input ecs.Res[ecs.Input], rules ecs.Res[Rules], game ecs.Res[Game],
	pieces ecs.Query1[Piece], prefabs scene.Prefabs, commands ecs.Commands,
) error {
	now, phase := time.Get().Elapsed, game.Get().Phase
	waited := now - game.Get().Began
	switch pressed := input.Get().IsKeyPressed(ecs.Space); {
	case pressed && (phase == demo || phase == over && waited > 1): // not for a shot fired too late
		phase = playing
	case phase == "" || phase == over && waited > 8:
		phase = demo
	default:
		return nil
	}
	commands.InsertResource(Game{Phase: phase, Lives: rules.Get().Lives, Began: now})
	for piece := range pieces.All() {
		commands.Despawn(piece)
	}
	for _, x := range []float64{-240, 0, 240} {
		bunker, err := prefabs.Instantiate("bunker.esprefab")
		if err != nil {
			return err
		}
		commands.Entity(bunker).Insert(scene.At(x, -200))
	}
	_, err := prefabs.Instantiate("cannon.esprefab")
	return err
}

// referee ends the game when the last life is lost, or an invader has landed.
func referee(time ecs.Res[ecs.Time], parents parents, invaders invaders, game ecs.ResMut[Game]) {
	const landed = -220
	g := game.Get()
	for _, row := range invaders.All() {
		if parent, transform := row.Get(); parents.place(parent, transform).Y < landed {
			g.Lives = 0
		}
	}
	if g.Lives <= 0 {
		g.Phase, g.Began = over, time.Get().Elapsed
	}
}

// showGame writes the two lines of text, when the Game differs from what they say.
func showGame(game ecs.Res[Game], shown ecs.Local[Game], texts ecs.Query2[ecs.Name, ecs.Mut[scene.Text]]) {
	g := game.Get()
	if g == *shown.Get() {
		return
	}
	*shown.Get() = g
	for _, row := range texts.All() {
		switch name, text := row.Get(); {
		case name.Value == "Status":
			text.Content = fmt.Sprintf("score %-5d  wave %d   %s", g.Score, g.Wave, hearts(g.Lives))
		case g.Phase == demo:
			text.Content = " Space to play "
		case g.Phase == over:
			text.Content = " GAME OVER · Space to play "
		default:
			text.Content = ""
		}
	}
}

func hearts(lives int) string { return strings.Repeat("♥", max(0, min(lives, 9))) }
