package sims_test

import (
	"io/fs"
	"math/rand/v2"
	"path"
	"runtime"
	"runtime/debug"
	"slices"
	"testing"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/sims"
	"github.com/ecs-sandbox/ecs-sandbox/sims/boids"
	"github.com/ecs-sandbox/ecs-sandbox/sims/bounce"
	"github.com/ecs-sandbox/ecs-sandbox/sims/ecosystem"
	"github.com/ecs-sandbox/ecs-sandbox/sims/fireworks"
	"github.com/ecs-sandbox/ecs-sandbox/sims/invaders"
	"github.com/ecs-sandbox/ecs-sandbox/sims/layouts"
	"github.com/ecs-sandbox/ecs-sandbox/sims/life"
	"github.com/ecs-sandbox/ecs-sandbox/sims/orbits"
	"github.com/ecs-sandbox/ecs-sandbox/sims/playground"
	"github.com/ecs-sandbox/ecs-sandbox/sims/swarm"
	"github.com/ecs-sandbox/ecs-sandbox/sims/towers"
)

// An exhibit is a sim with parameters that make it quick, and the most entities that it may then have.
type exhibit struct {
	sim         sims.Sim
	small       sims.Params
	maxEntities int
}

// gallery lists the sims that are written in Go.
var gallery = []exhibit{
	{playground.Sim, nil, 150},
	{bounce.Sim, nil, 200},
	{orbits.Sim, sims.Params{"asteroids": 10}, 400},
	{swarm.Sim, sims.Params{"count": 100}, 101},
	{boids.Sim, sims.Params{"count": 30}, 32},
	{ecosystem.Sim, nil, 1000},
	{fireworks.Sim, sims.Params{"sparks": 20}, 1000},
	{life.Sim, sims.Params{"rate": 3}, 1010},
	{invaders.Sim, nil, 150},
	{towers.Sim, nil, 150},
	{layouts.Sim, sims.Params{"count": 50, "cold": 16, "churn": 0.1}, 80},
}

// longRun is 10,000 frames, unless the tests are to be short or the race detector slows them.
func longRun() int {
	info, ok := debug.ReadBuildInfo()
	if testing.Short() || ok && slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		return 600
	}
	return 10_000
}

// mash runs frames of uneven length, with keys and clicks at random.
func (r run) mash(random *rand.Rand, frames int) {
	keys := []ecs.Key{ecs.KeyW, ecs.KeyA, ecs.KeyS, ecs.KeyD, ecs.KeyR, ecs.KeyC, ecs.Space, ecs.MouseLeft}
	for range frames {
		switch key := keys[random.IntN(len(keys))]; random.IntN(20) {
		case 0:
			r.app.SendInput(ecs.InputEvent{Kind: ecs.Press, Key: key})
		case 1, 2:
			r.app.SendInput(ecs.InputEvent{Kind: ecs.Release, Key: key})
		case 3:
			r.app.SendInput(ecs.InputEvent{Kind: ecs.Point, X: random.NormFloat64() * 200, Y: random.NormFloat64() * 200})
		}
		duration := time.Duration(random.Int64N(int64(2 * step)))
		if random.IntN(500) == 0 {
			duration = time.Second
		}
		r.framesOf(duration, 1)
	}
}

func TestEverySimRunsLongWithoutErrorOrGrowth(t *testing.T) {
	for _, entry := range gallery {
		t.Run(entry.sim.Name, func(t *testing.T) {
			t.Parallel()
			r, random := start(t, entry.sim, 1, entry.small), rand.New(rand.NewPCG(1, 2))
			for range longRun() / 10 {
				if r.mash(random, 10); r.view.Count() > entry.maxEntities {
					t.Fatalf("%s: %d entities, want at most %d", r.view.Where(), r.view.Count(), entry.maxEntities)
				}
			}
		})
	}
}

func TestEverySimGoesOnFromASnapshotAsBefore(t *testing.T) {
	for _, entry := range gallery {
		t.Run(entry.sim.Name, func(t *testing.T) {
			r := start(t, entry.sim, 2, entry.small)
			driver := inspect.Drive(r.app)
			if driver.Opaque() {
				t.Error("a system is a closure, which makes rewinding slow")
			}
			r.mash(rand.New(rand.NewPCG(3, 4)), 150)
			past := r.view.Snapshot(nil)
			future := func() string {
				if err := driver.Restore(past); err != nil {
					t.Fatal(err)
				}
				r.mash(rand.New(rand.NewPCG(5, 6)), 150)
				return r.view.Hash()
			}
			if first, second := future(), future(); first != second {
				t.Errorf("the hash was %s, and after a rewind %s", first, second)
			}
		})
	}
}

func TestEverySimCarriesItsSource(t *testing.T) {
	for _, entry := range gallery {
		r := start(t, entry.sim, 0, entry.small)
		r.frames(1)
		for _, system := range r.view.Systems() {
			if _, err := fs.Stat(entry.sim.Files, path.Base(system.Source.File)); err != nil && !system.Builtin {
				t.Errorf("%s: %s: %v", entry.sim.Name, system.Label, err)
			}
		}
	}
}

func TestEverySimRunsWithEachParameterAtItsLeast(t *testing.T) {
	for _, entry := range gallery {
		for _, param := range entry.sim.Params {
			t.Run(entry.sim.Name+"/"+param.Name, func(t *testing.T) {
				start(t, entry.sim, 0, sims.Params{param.Name: param.Min}).mash(rand.New(rand.NewPCG(7, 8)), 100)
			})
		}
	}
}

func TestParallelSimsDoNotDependOnTheNumberOfCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for _, sim := range []sims.Sim{swarm.Sim, boids.Sim} {
		hashOn := func(cores int) string {
			runtime.GOMAXPROCS(cores)
			r := start(t, sim, 0, sims.Params{"count": 1500})
			r.frames(20)
			return r.view.Hash()
		}
		if one, five := hashOn(1), hashOn(5); one != five {
			t.Errorf("%s: %s on one core, and %s on five", sim.Name, one, five)
		}
	}
}

func BenchmarkFrame(b *testing.B) {
	bench := func(name string, sim sims.Sim, params sims.Params) {
		b.Run(name, func(b *testing.B) {
			r := start(b, sim, 0, params)
			r.frames(120)
			b.ReportAllocs()
			for b.Loop() {
				r.frames(1)
			}
		})
	}
	for _, entry := range gallery {
		bench(entry.sim.Name, entry.sim, nil)
	}
	bench("swarm=100000", swarm.Sim, sims.Params{"count": 100_000})
	bench("boids=10000", boids.Sim, sims.Params{"count": 10_000})
}
