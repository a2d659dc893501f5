package ecs_test

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
)

// play runs some frames of a sixtieth of a second, and prints what goes wrong.
func play(app *ecs.App, frames int) {
	for range frames {
		if err := app.Update(time.Second / 60); err != nil {
			fmt.Println(err)
		}
	}
}

// A whole sim: two components, a system that spawns and a system that moves.
func Example() {
	type Position struct{ X, Y float64 }
	type Velocity struct{ X, Y float64 }

	app := ecs.NewApp(ecs.Config{})
	app.AddStartupSystem(func(commands ecs.Commands) {
		commands.SpawnNamed("Ball").Insert(Position{}, Velocity{X: 100})
	})
	app.AddSystem(func(time ecs.Res[ecs.Time], bodies ecs.Query2[ecs.Mut[Position], Velocity]) {
		for _, row := range bodies.All() {
			position, velocity := row.Get()
			position.X += velocity.X * time.Get().Delta
		}
	})

	if err := app.Update(250 * time.Millisecond); err != nil {
		fmt.Println(err)
	}
	ball, _ := app.World().FindEntityByName("Ball")
	fmt.Println(ecs.Get[Position](app.World(), ball))
	// Output: {25 0}
}

// A type's defaults fill the fields that an insert leaves at zero.
func Example_defaults() {
	// func (Shield) Defaults() Shield { return Shield{Strength: 10, Layers: []int{1, 2}} }
	world := ecs.NewApp(ecs.Config{}).World()
	fmt.Println(ecs.Get[Shield](world, world.Spawn(Shield{Strength: 3})))
	// Output: {3 [1 2]}
}

// A system that takes a context may block. Later systems wait for it.
func Example_asyncSystem() {
	app := ecs.NewApp(ecs.Config{})
	app.AddStartupSystem(func(ctx context.Context, commands ecs.Commands) error {
		select {
		case <-time.After(time.Millisecond):
			commands.Spawn().Insert(Health{100})
			return nil
		case <-ctx.Done():
			return ctx.Err()
		}
	})
	app.AddStartupSystem(func(living ecs.Query1[Health]) { fmt.Println(living.Count(), "loaded") })
	play(app, 1)
	// Output: 1 loaded
}

// An error stops only its own system.
func ExampleApp_Update() {
	errJammed := errors.New("jammed")
	app := ecs.NewApp(ecs.Config{})
	app.AddSystem(func() error { return errJammed })
	app.AddSystem(func() { fmt.Println("the next system still runs") })
	fmt.Println(errors.Is(app.Update(time.Millisecond), errJammed))
	// Output:
	// the next system still runs
	// true
}

// A frame has as many fixed steps as have built up: none, one or several.
func ExampleSchedule() {
	app := ecs.NewApp(ecs.Config{FixedStep: 10 * time.Millisecond})
	app.AddSystemToSchedule(ecs.FixedUpdate, func() { fmt.Print("step ") })
	app.AddSystemToSchedule(ecs.Update, func() { fmt.Println("update") })
	for _, duration := range []time.Duration{6, 6, 30} {
		_ = app.Update(duration * time.Millisecond)
	}
	// Output:
	// update
	// step update
	// step step step update
}

func ExampleTime() {
	app := ecs.NewApp(ecs.Config{})
	app.AddSystem(func(time ecs.Res[ecs.Time]) {
		fmt.Println(time.Get().FrameCount, time.Get().Delta, time.Get().Elapsed)
	})
	_ = app.Update(100 * time.Millisecond)
	_ = app.Update(time.Minute) // clamped
	// Output:
	// 1 0.1 0.1
	// 2 0.25 0.35
}

func ExampleRunAfter() {
	app := ecs.NewApp(ecs.Config{})
	app.AddSystem(func() { fmt.Println("collide") }, ecs.RunAfter("fall"))
	app.AddSystem(func() { fmt.Println("fall") }, ecs.Named("fall"))
	app.AddSystem(func() { fmt.Println("jump") }, ecs.RunBefore("fall"))
	play(app, 1)
	// Output:
	// jump
	// fall
	// collide
}

func ExampleRunIf() {
	everyOther := func(time ecs.Res[ecs.Time]) bool { return time.Get().FrameCount%2 == 0 }
	app := ecs.NewApp(ecs.Config{})
	app.AddSystem(func(time ecs.Res[ecs.Time]) { fmt.Println("frame", time.Get().FrameCount) }, ecs.RunIf(everyOther))
	play(app, 4)
	// Output:
	// frame 2
	// frame 4
}

func ExampleResMut() {
	app := ecs.NewApp(ecs.Config{})
	ecs.Resource[Score](app.World()).Value = 100
	app.AddSystem(func(score ecs.ResMut[Score]) { score.Get().Value += 5 })
	app.AddSystem(func(score ecs.Res[Score]) { fmt.Println(score.Get().Value) })
	play(app, 2)
	// Output:
	// 105
	// 110
}

func ExampleLocal() {
	app := ecs.NewApp(ecs.Config{})
	app.AddSystem(func(runs ecs.Local[int]) {
		*runs.Get()++
		fmt.Println("run", *runs.Get())
	})
	play(app, 2)
	// Output:
	// run 1
	// run 2
}

// An event is read in the frame after the one in which it was sent.
func ExampleEventReader() {
	app := ecs.NewApp(ecs.Config{})
	app.AddSystem(func(hits ecs.EventWriter[Damage], time ecs.Res[ecs.Time]) {
		hits.Send(Damage{Amount: 10 * time.Get().FrameCount})
	})
	app.AddSystem(func(hits ecs.EventReader[Damage], time ecs.Res[ecs.Time]) {
		for hit := range hits.All() {
			fmt.Println("frame", time.Get().FrameCount, "reads", hit.Amount)
		}
	})
	play(app, 3)
	// Output:
	// frame 2 reads 10
	// frame 3 reads 20
}

func ExampleInput() {
	app := ecs.NewApp(ecs.Config{})
	app.AddSystem(func(input ecs.Res[ecs.Input]) {
		fmt.Println("pressed", input.Get().IsKeyPressed(ecs.KeyD), "down", input.Get().IsKeyDown(ecs.KeyD))
	})
	app.SendInput(ecs.InputEvent{Kind: ecs.Press, Key: ecs.KeyD})
	play(app, 2)
	// Output:
	// pressed true down true
	// pressed false down true
}

// The same seed always gives the same numbers.
func ExampleRand() {
	app := ecs.NewApp(ecs.Config{Seed: 0})
	app.AddSystem(func(rand ecs.ResMut[ecs.Rand]) { fmt.Println(1 + rand.Get().IntN(6)) })
	play(app, 3)
	// Output:
	// 6
	// 3
	// 1
}

func ExampleLog() {
	app := ecs.NewApp(ecs.Config{})
	app.AddStartupSystem(func(log ecs.Log) { log.Printf("wave %d begins", 1) })
	play(app, 1)
	// Output: wave 1 begins
}
