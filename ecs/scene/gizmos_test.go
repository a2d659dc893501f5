package scene_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
)

func showRange(gizmos scene.Gizmos, towers ecs.Query1[scene.Transform]) {
	for _, row := range towers.All() {
		at := row.Get().Position
		gizmos.Circle(scene.Vec2{X: at.X, Y: at.Y}, 120, scene.RGB(0xff0000))
	}
}

func TestGizmosLastUntilTheirScheduleRunsAgain(t *testing.T) {
	build := func(fixed, update any) *ecs.App {
		app := ecs.NewApp(ecs.Config{FixedStep: 20 * time.Millisecond})
		scene.Install(app, nil)
		app.World().Spawn(scene.Transform{})
		app.AddSystemToSchedule(ecs.FixedUpdate, fixed, ecs.Named("count"))
		app.AddSystem(update)
		return app
	}
	drawing := build(func(gizmos scene.Gizmos, time ecs.Res[ecs.Time]) {
		gizmos.Text(scene.Vec2{}, fmt.Sprint("step ", time.Get().FixedTick))
	}, showRange)
	plain := build(func() {}, func() {})

	var past []*inspect.World
	for _, milliseconds := range []time.Duration{10, 10, 10, 50} {
		for _, app := range []*ecs.App{drawing, plain} {
			if err := app.Update(milliseconds * time.Millisecond); err != nil {
				t.Fatal(err)
			}
		}
		past = append(past, inspect.View(drawing.World()).Snapshot(nil))
	}
	if a, b := past[3], inspect.View(plain.World()); a.Hash() != b.Hash() {
		t.Error("drawing has changed the hash")
	}
	circle := trace.Gizmo{Shape: trace.GizmoCircle, Radius: 120, Color: [4]float64{1, 0, 0, 1}, System: "showRange"}
	text := func(words string) trace.Gizmo {
		return trace.Gizmo{Shape: trace.GizmoText, Text: words, System: "count"}
	}
	for i, want := range [][]trace.Gizmo{{circle}, {text("step 1"), circle}, {text("step 1"), circle}, {text("step 4"), circle}} {
		if err := inspect.Drive(drawing).Restore(past[i]); err != nil {
			t.Fatal(err)
		}
		if got := inspect.View(drawing.World()).Gizmos(); !slices.Equal(got, want) {
			t.Errorf("frame %d has %v, not %v", i+1, got, want)
		}
	}
}
