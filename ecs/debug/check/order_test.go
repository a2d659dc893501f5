package check

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"pgregory.net/rapid"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/replay"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
)

// crowdOf returns a script whose systems write to some number of components, each to
// a field of its own. Only the last reads another's field.
func crowdOf(systems, components int) string {
	return fmt.Sprintf(`
const systems = %d, components = %d
const fieldOf = (i) => 'f' + Math.floor(i / components)
const fields = Object.fromEntries(Array.from({ length: systems }, (_, i) => [fieldOf(i), 0]))
const parts = Array.from({ length: components }, (_, i) => defineComponent('Part' + i, { ...fields, copy: 0 }))
start((c) => { for (let i = 0; i < 50; i++) c.spawn().insert(parts[i %% components]) })
const add = (name, i, body) => system(name, [Query(Mut(parts[i %% components])), Res(Time)], (q, time) => {
  const field = fieldOf(i)
  for (const [, part] of q) body(part, field, time)
})
for (let i = 1; i < systems; i++) add('s' + i, i, (part, field, time) => { part[field] += time.delta })
add('copy', systems - 1, (part, field) => { part.copy = part[field] })`, systems, components)
}

func TestPairsThatShareNothingAreNeverRun(t *testing.T) {
	t.Parallel()
	// Run one by one, each pair would take two builds.
	for components, want := range map[int]struct{ systems, pairs, maxBuilds int }{49: {50, 1, 20}, 1: {20, 190, 280}} {
		sim := scriptSim(t, crowdOf(want.systems, components))
		var builds atomic.Int64
		report, err := Run(t.Context(), Options{Journal: journalOf(2), Build: func() (*ecs.App, error) {
			builds.Add(1)
			return sim.New(ecs.Config{}, nil)
		}})
		if err != nil {
			t.Fatal(err)
		}
		expectFindings(t, report, fmt.Sprintf("note order s%d,copy", want.systems-1))
		if len(report.Pairs) != want.pairs || int(builds.Load()) > want.maxBuilds {
			t.Errorf("%d components: %d pairs in %d runs, want %+v", components, len(report.Pairs), builds.Load(), want)
		}
	}
}

func BenchmarkFiftySystems(b *testing.B) {
	for _, components := range []int{49, 10} {
		b.Run(fmt.Sprint(components, " components"), func(b *testing.B) {
			sim := scriptSim(b, crowdOf(50, components))
			for b.Loop() {
				b.ReportMetric(float64(len(mustRun(b, sim, journalOf(DefaultFrames)).Pairs)), "pairs")
			}
		})
	}
}

func startedWorld(t interface{ Fatal(...any) }, build func(*ecs.App)) *inspect.World {
	app, _ := goSim(build).New(ecs.Config{}, nil)
	if err := inspect.Drive(app).Start(context.Background()); err != nil {
		t.Fatal(err)
	}
	return inspect.Drive(app).World()
}

func TestJoiningAPairKeepsEveryConstraint(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var constraints [][2]string
		systems := startedWorld(t, func(app *ecs.App) {
			for i := range 8 {
				options := []ecs.Option{ecs.Named(fmt.Sprint(i))}
				for _, earlier := range rapid.SliceOfN(rapid.IntRange(0, 7), 0, 2).Draw(t, "after") {
					if earlier < i {
						options = append(options, ecs.RunAfter(fmt.Sprint(earlier)))
						constraints = append(constraints, [2]string{fmt.Sprint(earlier), fmt.Sprint(i)})
					}
				}
				app.AddSystem(func() {}, options...)
			}
		}).Systems()
		order, p := strings.Split("01234567", ""), precedenceOf(systems)
		likes := func(_, _ string) bool { return rapid.Bool().Draw(t, "likes") }
		for _, pair := range undeclared(systems, func(_, _ int) []string { return []string{"all"} }) {
			joined := p.join(order, pair.First, pair.Second, true, likes)
			if slices.Index(joined, pair.First) != slices.Index(joined, pair.Second)+1 || !slices.Equal(slices.Sorted(slices.Values(joined)), order) {
				t.Fatalf("%v gives %v", pair, joined)
			}
			for _, c := range constraints {
				if slices.Index(joined, c[0]) > slices.Index(joined, c[1]) {
					t.Fatalf("%v gives %v, which breaks %v", pair, joined, c)
				}
			}
		}
	})
}

type (
	lucky struct {
		ecs.Query1[ecs.Mut[point]]
		_ ecs.With[luck]
	}
	unlucky struct {
		ecs.Query1[ecs.Mut[point]]
		_ ecs.Without[luck]
	}
)

func TestUndeclaredPairs(t *testing.T) {
	var got []string
	for _, pair := range UndeclaredPairs(startedWorld(t, func(app *ecs.App) {
		app.AddSystem(func(lucky, ecs.ResMut[ecs.Rand]) {}, ecs.Named("lucky"))
		app.AddSystem(func(unlucky, ecs.ResMut[ecs.Rand], ecs.EventWriter[luck]) {}, ecs.Named("unlucky"))
		app.AddSystem(func(ecs.Query1[point], ecs.EventReader[luck]) {}, ecs.Named("look"), ecs.RunAfter("unlucky"))
		app.AddSystem(func(ecs.Query1[point], ecs.EventWriter[luck]) {}, ecs.Named("peek"), ecs.RunAfter("lucky"))
		app.AddSystemToSchedule(ecs.Last, func(points) {})
	})) {
		got = append(got, fmt.Sprint(pair))
	}
	if want := []string{"{lucky unlucky [Rand] untested}", "{lucky look [point] untested}", "{unlucky peek [luck point] untested}"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func BenchmarkUndeclaredPairsOf500Systems(b *testing.B) {
	w := startedWorld(b, func(app *ecs.App) {
		for range 500 {
			app.AddSystem(func(points) {})
		}
	})
	for b.Loop() {
		UndeclaredPairs(w)
	}
}

type leader struct{ Entity ecs.Entity }

// Go's columns take a path of their own through the comparison, and so do edits.
func TestGoSimWithEdits(t *testing.T) {
	sim := goSim(func(app *ecs.App) {
		for i, name := range []string{"a", "b"} {
			app.AddStartupSystem(func(w *ecs.World) {
				e := w.Spawn(point{X: float64(i)})
				w.Spawn(leader{e})
			}, ecs.Named(name))
		}
		app.AddSystemToSchedule(ecs.FixedUpdate, func(q points, rand ecs.ResMut[ecs.Rand]) {
			for _, row := range q.All() {
				row.Get().Y = rand.Get().Float64()
			}
		})
		addPointSystem(app, "double", func(p *point, _ float64) {
			if p.X == 7 {
				p.X = 14
			}
		})
		addPointSystem(app, "negate", func(p *point, _ float64) {
			if p.X > 5 {
				p.X = -p.X
			}
		})
	})
	journal := journalOf(20)
	report := mustRun(t, sim, journal)
	if expectFindings(t, report, ""); !slices.ContainsFunc(report.Pairs, func(p Pair) bool { return p.First == "a" && p.Verdict == Harmless }) {
		t.Errorf("Startup was not swapped: %v", report.Pairs)
	}
	first := ecs.Entity(1<<24 | 1)
	journal.Edits = []replay.Edit{{At: trace.Position{Frame: 9, Turn: replay.EndOfFrame}, Edit: inspect.Edit{
		Op: inspect.Set, Path: inspect.Path{Entity: first, Name: "point", Fields: []string{"x"}}, Value: value.OfNumber(7),
	}}}
	expectFindings(t, mustRun(t, sim, journal), "note order double,negate")
}

const pipeline = `body()
each('steer', (pos, vel, time) => { vel.x = time.frameCount })
each('copy', (pos, vel) => { pos.x = vel.x })
each('mirror', (pos) => { pos.y = pos.x })
system('idle', [Query(Link)], () => {})`

func TestAPipelineIsOneNoteThatComesLast(t *testing.T) {
	var told Report
	report, err := Run(t.Context(), Options{
		Build: builderOf(scriptSim(t, pipeline)), Journal: journalOf(5), Skip: []Kind{FrameRate},
		OnFinding: func(f Finding) { told.Findings = append(told.Findings, f) },
	})
	if err != nil {
		t.Fatal(err)
	}
	expectFindings(t, report, "note order copy,mirror; note order steer,copy; note never-matches idle")
	expectFindings(t, report.Folded(), "note order steer,copy,mirror; note never-matches idle")
	expectFindings(t, told, "note never-matches idle; note order steer,copy,mirror")
	if words := wordsOf(told); !strings.Contains(words, "put steer, copy and mirror, in that order, in a set with chain: true") {
		t.Error(words)
	}
}

func TestASkippedKindCostsNoRun(t *testing.T) {
	sim, builds := scriptSim(t, pipeline), 0
	report, err := Run(t.Context(), Options{Journal: journalOf(5), Skip: []Kind{Order, FrameRate, Nondeterminism}, Build: func() (*ecs.App, error) {
		builds++
		return sim.New(ecs.Config{}, nil)
	}})
	if err != nil || builds != 2 {
		t.Errorf("%d builds, and %v; want one for the schedule and one for the survey", builds, err)
	}
	expectFindings(t, report, "note never-matches idle")
}

// In a relay, each leg and the next meet in just one frame.
type relay struct{ Legs [4]int }

func passBaton(leg int, time ecs.Res[ecs.Time], baton ecs.ResMut[relay]) {
	if legs := &baton.Get().Legs; time.Get().FrameCount == 10*leg || time.Get().FrameCount == 10*leg+10 {
		legs[leg] = legs[leg-1] + time.Get().FrameCount
	}
}

func leg1(time ecs.Res[ecs.Time], baton ecs.ResMut[relay]) { passBaton(1, time, baton) }
func leg2(time ecs.Res[ecs.Time], baton ecs.ResMut[relay]) { passBaton(2, time, baton) }
func leg3(time ecs.Res[ecs.Time], baton ecs.ResMut[relay]) { passBaton(3, time, baton) }

func TestRewindingFindsWhatRunningAgainDoes(t *testing.T) {
	var builds [2]int
	var reports [2]Report
	for i, opaque := range []bool{false, true} {
		sim := goSim(func(app *ecs.App) {
			builds[i]++
			app.AddSystem(leg1)
			app.AddSystem(leg2)
			app.AddSystem(leg3)
			if opaque {
				calls := 0
				app.AddSystem(func() { calls++ })
			}
		})
		var err error
		if reports[i], err = Run(t.Context(), Options{Build: builderOf(sim), Journal: journalOf(50), Skip: []Kind{FrameRate}}); err != nil {
			t.Fatal(err)
		}
		expectFindings(t, reports[i], "note order leg1,leg2; note order leg2,leg3")
	}
	if wordsOf(reports[0]) != wordsOf(reports[1]) || builds[0] >= builds[1] {
		t.Errorf("%v builds gave\n%s\nand\n%s", builds, wordsOf(reports[0]), wordsOf(reports[1]))
	}
}
