package ecs_test

import (
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
	"weak"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
)

// The loops are fast only while the compiler inlines them, and an innocent edit can
// stop it. So this reads the machine code of some systems, built as users build them.
func TestLoopsAreInlined(t *testing.T) {
	listing, err := exec.CommandContext(t.Context(), "go", "build", "-gcflags=-S", "-o", filepath.Join(t.TempDir(), "loops.a"), "./testdata/loops").CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %s", err, listing)
	}
	// These run between tables, or not at all.
	allowed := regexp.MustCompile(`core\.\(\*(Loop|Query|World)\)\.(Next|End|begin|refresh|Missing)|runtime\.(morestack|panic|gopanic)|rtype\)\.Name`)
	systems := regexp.MustCompile(`(?m)^\S+/loops\.(\w+) STEXT.*\n((?:\t.*\n)+)`).FindAllStringSubmatch(string(listing), -1)
	checked := 0
	for _, system := range systems {
		name, code := system[1], system[2]
		if !strings.HasPrefix(name, "Rows") {
			continue
		}
		checked++
		for _, call := range regexp.MustCompile(`\)\tCALL\t(.*)`).FindAllStringSubmatch(code, -1) {
			if !allowed.MatchString(call[1]) {
				t.Errorf("%s calls %s", name, call[1])
			}
		}
	}
	same(t, checked, 7)
}

// allocations counts those of some frames, once the App has warmed up.
func allocations(t *testing.T, frame func()) float64 {
	if build, ok := debug.ReadBuildInfo(); ok && slices.ContainsFunc(build.Settings, func(s debug.BuildSetting) bool {
		return s.Key == "-gcflags" && strings.Contains(s.Value, "-N")
	}) {
		t.Skip("without optimisation, the compiler moves more to the heap")
	}
	for range 20 {
		frame()
	}
	return testing.AllocsPerRun(1, func() {
		for range 100 {
			frame()
		}
	})
}

func TestASteadyFrameDoesNotAllocate(t *testing.T) {
	app, entities := populate(2000, Position{}, Velocity{1, 2}, Health{}, ecs.Name{Value: "ant"})
	app.AddSystemToSchedule(ecs.FixedUpdate, sendFrameNumber)
	app.AddSystemToSchedule(ecs.FixedUpdate, func(hits ecs.EventReader[Damage], score ecs.ResMut[Score]) {
		for hit := range hits.All() {
			score.Get().Value += hit.Amount
		}
	})
	app.AddSystem(func(hurt hurt, _ ecs.Removed[Health], runs ecs.Local[int], input ecs.Res[ecs.Input], born born) {
		if born.IsEmpty() && !input.Get().IsKeyDown(ecs.KeyP) {
			*runs.Get() += hurt.Count()
		}
	}, ecs.Every(step))
	frame := frameOf(t, app, moveRows, moveColumns, func(w *ecs.World, all ecs.Query1[ecs.Mut[Health]], rand ecs.ResMut[ecs.Rand]) {
		ant, _ := w.FindEntityByName("ant")
		ecs.Set(w, ant, ecs.Get[Health](w, entities[rand.Get().IntN(len(entities))]))
		all.Single()
		all.Get(ant)
	})
	same(t, allocations(t, frame), 0)
	if ecs.Resource[Score](app.World()).Value == 0 {
		t.Error("no event arrived")
	}
}

func TestParallelDoesNotAllocate(t *testing.T) {
	app, _ := populate(10_000, Position{}, Velocity{})
	frame := frameOf(t, app, func(bodies bodies) { bodies.Parallel(func(batch ecs.Batch) { ecs.Column[Position](batch)[0].X++ }) })
	// AllocsPerRun would allow only one core. The runtime allocates a goroutine or
	// a waiter now and then, so this asks for far fewer than one a frame.
	const frames = 2000
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	for range frames {
		frame()
	}
	runtime.ReadMemStats(&after)
	if count := after.Mallocs - before.Mallocs; count > frames/4 {
		t.Errorf("%d allocations in %d frames", count, frames)
	}
}

func churn(c ecs.Commands, all ecs.Query1[Position], _ ecs.Removed[Position], _ hurt) {
	for e := range all.All() {
		c.Entity(e).Insert(Frozen{}).Remove(Velocity{})
		c.Despawn(e)
	}
	for i := range 1500 {
		if spawned := c.SpawnNamed("spark").Insert(Position{X: float64(i)}, Velocity{}, Health{i}); i%10 == 0 {
			spawned.ID()
		}
	}
	c.InsertResource(Score{all.Count()})
}

// Memory that is never allocated cannot grow, so this also covers endless spawning and despawning.
func TestCommandsDoNotAllocateOnceWarm(t *testing.T) {
	app := ecs.NewApp(ecs.Config{})
	same(t, allocations(t, frameOf(t, app, churn)), 0)
	same(t, inspect.View(app.World()).Count(), 1500)
}

func TestAQueryDoesNotKeepAnOutgrownColumnAlive(t *testing.T) {
	app, _ := populate(2000, Position{})
	var first weak.Pointer[Position]
	app.AddStartupSystem(func(all ecs.Query1[Position], commands ecs.Commands) {
		for batch := range all.Batches() {
			first = weak.Make(&ecs.Column[Position](batch)[0])
		}
		for range 2000 {
			commands.Spawn().Insert(Position{})
		}
	})
	frameOf(t, app)()
	runtime.GC()
	same(t, first.Value(), nil)
	runtime.KeepAlive(app)
}
