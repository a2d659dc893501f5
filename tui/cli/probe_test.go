package cli

import (
	"fmt"
	"os"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene"
	"github.com/ecs-sandbox/ecs-sandbox/sims"
)

// probe shows the state of the D key. X makes a system panic, H makes one hang,
// C logs control codes, and G starts a goroutine that panics.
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
		app.AddSystem(stray, ecs.RunIf(pressesG))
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

func pressesG(input ecs.Res[ecs.Input]) bool { return input.Get().IsKeyPressed(ecs.KeyG) }

func stray() {
	go func() { panic("out of reach") }()
	time.Sleep(time.Hour)
}

// probeMain does something before it calls Main, as a user's main may.
func probeMain() {
	if file, err := os.OpenFile(os.Getenv("PROBE_STARTS"), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666); err == nil {
		fmt.Fprintln(file, "main")
		file.Close()
	}
	Main(probe)
}
