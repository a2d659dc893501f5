package sims_test

import (
	"slices"
	"testing"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
	"github.com/ecs-sandbox/ecs-sandbox/sims"
)

const step = time.Second / 60

// A run is a sim under test. Any error or warning fails the test.
type run struct {
	testing.TB
	app   *ecs.App
	world *ecs.World
	view  *inspect.World
}

func start(t testing.TB, sim sims.Sim, seed uint64, params sims.Params) run {
	t.Helper()
	app, err := sim.New(ecs.Config{Seed: seed}, params)
	if err != nil {
		t.Fatal(err)
	}
	inspect.Drive(app).Observe(func(note trace.Note) {
		if note.Kind == trace.Warned {
			t.Fatalf("frame %d: %s: %s", note.At.Frame, note.System, note.Text)
		}
	})
	return run{t, app, app.World(), inspect.View(app.World())}
}

func (r run) frames(n int) { r.framesOf(step, n) }

func (r run) framesOf(duration time.Duration, n int) {
	for range n {
		if err := r.app.Update(duration); err != nil {
			r.Fatalf("%s: %v", r.view.Where(), err)
		}
	}
}

// until runs frames until done, and fails if that takes more than the limit.
func (r run) until(what string, limit int, done func() bool) {
	r.Helper()
	for ; !done(); limit-- {
		if limit == 0 {
			r.Fatalf("%s: still waiting for %s", r.view.Where(), what)
		}
		r.frames(1)
	}
}

func (r run) hold(key ecs.Key, frames int) {
	r.app.SendInput(ecs.InputEvent{Kind: ecs.Press, Key: key})
	r.frames(frames)
	r.app.SendInput(ecs.InputEvent{Kind: ecs.Release, Key: key})
}

func (r run) named(name string) ecs.Entity {
	r.Helper()
	e := r.view.Find(name)
	if e == 0 {
		r.Fatalf("no entity is called %s", name)
	}
	return e
}

func (r run) position(e ecs.Entity) scene.Vec3 {
	return ecs.Get[scene.WorldTransform](r.world, e).Position
}

// having returns the entities that have a component.
func (r run) having(component string) (entities []ecs.Entity) {
	for _, table := range r.view.Tables() {
		if slices.Contains(table.Components, component) {
			entities = append(entities, table.Entities...)
		}
	}
	return entities
}

func (r run) count(component string) int { return len(r.having(component)) }
