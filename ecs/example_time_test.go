package ecs_test

import (
	"fmt"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
)

type Gun struct{ Reload ecs.Timer }

func fire(time ecs.Res[ecs.Time], guns ecs.Query1[ecs.Mut[Gun]]) {
	for _, row := range guns.All() {
		if row.Get().Reload.Tick(time.Get().Delta) {
			fmt.Println("bang in frame", time.Get().FrameCount)
		}
	}
}

func slowMotion(time ecs.ResMut[ecs.Time]) { time.Get().Scale = 0.5 }

func ExampleTimer() {
	app := ecs.NewApp(ecs.Config{})
	app.World().Spawn(Gun{Reload: ecs.Timer{Duration: 0.1, Repeat: true}})
	app.AddStartupSystem(slowMotion)
	app.AddSystem(fire)
	runFrames(app, 10, 40*time.Millisecond)
	// Output:
	// bang in frame 5
	// bang in frame 10
}
