package check

import (
	"math/rand/v2"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
)

type (
	point  struct{ X, Y float64 }
	luck   struct{ Value float64 }
	points = ecs.Query1[ecs.Mut[point]]
)

func spawnOne(commands ecs.Commands) { commands.SpawnNamed("Body").Insert(point{}) }
func spawnAnywhere(commands ecs.Commands) {
	commands.SpawnNamed("Body").Insert(point{X: rand.Float64()})
}

// clock stands for the wall clock, which may show the same time twice on a fast machine.
var clock atomic.Int64

func readClock(l ecs.ResMut[luck])   { l.Get().Value = float64(clock.Add(1)) }
func readSeconds(l ecs.ResMut[luck]) { l.Get().Value = float64(time.Now().Unix()) }

func drawSeeded(l ecs.ResMut[luck], rand ecs.ResMut[ecs.Rand]) { l.Get().Value = rand.Get().Float64() }

func forEachPoint(change func(*point, float64)) any {
	return func(q points, time ecs.Res[ecs.Time], _ ecs.Res[luck]) {
		for _, row := range q.All() {
			change(row.Get(), time.Get().Delta)
		}
	}
}

func addPointSystem(app *ecs.App, name string, change func(p *point, delta float64)) {
	app.AddSystem(forEachPoint(change), ecs.Named(name))
}

func TestNondeterminism(t *testing.T) {
	var global float64
	for name, test := range map[string]struct {
		build      func(*ecs.App)
		finds, has string
	}{
		"the wall clock": {func(app *ecs.App) { app.AddSystem(readClock) }, "problem nondeterminism readClock", "luck.value is"},
		"Rand":           {func(app *ecs.App) { app.AddSystem(drawSeeded) }, "", ""},
		"a closure": {func(app *ecs.App) {
			var count float64
			app.AddSystemToSchedule(ecs.FixedUpdate, func(l ecs.ResMut[luck]) { count++; l.Get().Value = count })
		}, "", ""},
		"a global variable": {func(app *ecs.App) {
			app.AddStartupSystem(func(l ecs.ResMut[luck]) { global++; l.Get().Value = global }, ecs.Named("count"))
		}, "problem nondeterminism count", "is 1 in one, and 2 in the other"},
		"the order of a map, late in the run": {func(app *ecs.App) {
			app.AddSystem(func(commands ecs.Commands, time ecs.Res[ecs.Time]) {
				xs := map[int]bool{}
				for x := 0; x < 100 && time.Get().FrameCount == 20; x++ {
					xs[x] = true
				}
				for x := range xs {
					commands.Spawn().Insert(point{X: float64(x)})
				}
			}, ecs.Named("scatter"))
		}, "problem nondeterminism scatter", "first differ in frame 20"},
		"innocent neighbours": {func(app *ecs.App) {
			app.AddStartupSystem(spawnOne)
			app.AddSystem(readClock)
			addPointSystem(app, "jitter", func(p *point, _ float64) { p.Y += rand.Float64() })
			addPointSystem(app, "a", func(p *point, delta float64) { p.X += delta })
			addPointSystem(app, "b", func(p *point, delta float64) { p.X += 2 * delta })
		}, "problem nondeterminism jitter; problem nondeterminism readClock", ""},
		"other bugs behind a random Startup": {func(app *ecs.App) {
			app.AddStartupSystem(spawnAnywhere)
			addPointSystem(app, "walk", func(p *point, _ float64) { p.X += 2 })
			addPointSystem(app, "copy", func(p *point, _ float64) { p.Y = p.X })
		}, "problem nondeterminism spawnAnywhere; problem frame-rate walk; note order walk,copy", ""},
	} {
		t.Run(name, func(t *testing.T) {
			report := mustRun(t, goSim(test.build), journalOf(30))
			if expectFindings(t, report, test.finds); !strings.Contains(wordsOf(report), test.has) {
				t.Errorf("the report does not say %q:\n%s", test.has, wordsOf(report))
			}
		})
	}
}

func TestPatienceShowsAClockOfWholeSeconds(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		sim := goSim(func(app *ecs.App) { app.AddStartupSystem(readSeconds) })
		report, err := Run(t.Context(), Options{Build: builderOf(sim), Journal: journalOf(2), Patient: true})
		if err != nil {
			t.Fatal(err)
		}
		expectFindings(t, report, "problem nondeterminism readSeconds")
	})
}

func TestSystemsAddedInAnyOrder(t *testing.T) {
	names := []string{"a", "b"}
	report := mustRun(t, goSim(func(app *ecs.App) {
		names[0], names[1] = names[1], names[0]
		for _, name := range names {
			app.AddSystem(func() {}, ecs.Named(name))
		}
	}), journalOf(2))
	if expectFindings(t, report, "problem nondeterminism a"); len(report.Caveats) != 1 {
		t.Errorf("caveats: %q", report.Caveats)
	}
}

func TestASystemThatIsSlowToFailRunsOnlyOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		runs := 0
		report := mustRun(t, goSim(func(app *ecs.App) {
			app.AddStartupSystem(spawnOne)
			app.AddSystem(func() {
				runs++
				time.Sleep(runaway + time.Millisecond)
				panic("stopped")
			}, ecs.Named("spin"))
			addPointSystem(app, "walk", func(p *point, _ float64) { p.X += 2 })
		}), journalOf(10))
		if expectFindings(t, report, "problem error spin; problem frame-rate walk"); runs != 1 {
			t.Errorf("it ran %d times", runs)
		}
	})
}
