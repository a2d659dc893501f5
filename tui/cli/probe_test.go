package cli

import (
	"fmt"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene"
	"github.com/ecs-sandbox/ecs-sandbox/sims"
)

// probe shows the state of the D key. X makes a system panic, H makes one hang, and
// C logs control codes.
var probe = sims.Sim{
	Name:        "probe",
	Description: "misbehaves on demand",
	Params:      []sims.Param{{Name: "broken", Description: "makes Build panic"}},
	Build: func(app *ecs.App, params sims.Params) error {
		if params["broken"] != 0 {
			panic("out of parts")
		}
		app.World().Spawn(scene.At(0, 0), scene.Text{})
		app.AddSystem(showKey)
		app.AddSystem(explode)
		app.AddSystem(hang)
		app.AddSystem(shout, ecs.RunIf(pressesC))
		return nil
	},
}

type keyCount struct{ Presses, Releases int }

func showKey(input ecs.Res[ecs.Input], count ecs.ResMut[keyCount], texts ecs.Query1[ecs.Mut[scene.Text]]) {
	if input.Get().IsKeyPressed(ecs.KeyD) {
		count.Get().Presses++
	}
	if input.Get().IsKeyReleased(ecs.KeyD) {
		count.Get().Releases++
	}
	for _, row := range texts.All() {
		row.Get().Content = fmt.Sprintf("downs=%d ups=%d;", count.Get().Presses, count.Get().Releases)
	}
}

func explode(input ecs.Res[ecs.Input]) {
	if input.Get().IsKeyDown(ecs.KeyX) {
		panic("kaboom")
	}
}

func hang(input ecs.Res[ecs.Input]) {
	if input.Get().IsKeyDown(ecs.KeyH) {
		time.Sleep(time.Hour)
	}
}

func pressesC(input ecs.Res[ecs.Input]) bool { return input.Get().IsKeyPressed(ecs.KeyC) }

func shout(log ecs.Log) { log.Printf("\x1b]0;title\a \"quoted\"") }
