package inspect_test

import (
	"fmt"
	"maps"
	"slices"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
)

const oneStep = time.Second / 60

// A farm is the small sim that these tests look into.
type farm struct {
	*inspect.App
	t        *testing.T
	typed    *ecs.App
	hen, egg ecs.Entity
	notes    []trace.Note
}

type (
	Place  struct{ X, Y float64 }
	Basket struct {
		Weights []int
		Labels  map[string]string
	}
	Hunger  struct{ Level int8 }
	Harvest struct{ Eggs int }
	Cluck   struct{ Volume int }
	hungry  struct {
		ecs.Query1[Place]
		_ ecs.Changed[Hunger]
	}
)

func (Hunger) Defaults() Hunger { return Hunger{3} }

func stroll(all ecs.Query1[ecs.Mut[Place]], strolls ecs.Local[int]) {
	*strolls.Get()++
	for _, row := range all.All() {
		row.Get().X++
	}
}

func cluck(clucks ecs.EventWriter[Cluck], _ hungry) { clucks.Send(Cluck{7}) }

func collect(clucks ecs.EventReader[Cluck], harvest ecs.ResMut[Harvest]) {
	harvest.Get().Eggs += clucks.Count()
}

func doze() {}

func newFarm(t *testing.T, more ...func(*ecs.App)) *farm {
	app := ecs.NewApp(ecs.Config{})
	app.AddSystemToSchedule(ecs.FixedUpdate, stroll)
	app.AddSystem(cluck)
	app.AddSystem(collect, ecs.RunAfter("cluck"))
	app.AddSystem(doze)
	f := &farm{App: inspect.Drive(app), t: t, typed: app}
	f.hen = app.World().Spawn(ecs.Name{Value: "Hen"}, Place{1, 2}, Hunger{})
	f.egg = app.World().Spawn(Basket{[]int{50, 60}, map[string]string{"best before": "May"}})
	for _, add := range more {
		add(app)
	}
	f.Observe(func(note trace.Note) { f.notes = append(f.notes, note) })
	if err := f.Start(t.Context()); err != nil {
		t.Fatal(err)
	}
	return f
}

func (f *farm) frame(duration time.Duration) {
	for f.Step(inspect.Frame{Duration: duration}); !f.World().FrameEnded(); {
		f.Step(inspect.Frame{})
	}
}

// prints checks how a value is printed.
func (f *farm) prints(got any, want string) {
	f.t.Helper()
	if diff := cmp.Diff(want, fmt.Sprint(got)); diff != "" {
		f.t.Errorf("-want +got:\n%s", diff)
	}
}

func pathTo(e ecs.Entity, name string, fields ...string) inspect.Path {
	return inspect.Path{Entity: e, Name: name, Fields: fields}
}

func TestLookingAtAWorld(t *testing.T) {
	f := newFarm(t)
	w := f.World()
	f.prints(slices.Collect(w.Entities(0)), "[1v1 2v1]")
	f.prints(slices.Collect(w.Entities(2)), "[2v1]")
	f.prints(maps.Collect(w.Names()), "map[1v1:Hen]")
	f.prints([]string{w.Label(f.hen), w.Label(f.egg)}, "[Hen 1v1 entity 2v1]")
	f.prints(w.Components(f.hen), "[Hunger Name Place]")
	f.prints(w.Resources(), "[Time Input Rand local:stroll Harvest]")
	f.prints(w.KnownEvents(), "[Cluck]")
	f.prints(w.Tables(), "[{[Hunger Name Place] [1v1] 33} {[Basket] [2v1] 32}]")
}

func TestReadAndSpellPaths(t *testing.T) {
	f := newFarm(t)
	w := f.World()
	spaced, clash := f.typed.World().Spawn(ecs.Name{Value: "Old Hen"}), f.typed.World().Spawn(ecs.Name{Value: "Harvest"})
	for _, c := range []struct {
		path          inspect.Path
		spelled, read string
	}{
		{pathTo(f.hen, "Place"), "Hen.Place", "{x: 1, y: 2}"},
		{pathTo(f.hen, "place", "Y"), "Hen.place.Y", "2"},
		{pathTo(f.egg, "Basket", "weights", "1"), `entity("2v1").Basket.weights[1]`, "60"},
		{pathTo(f.egg, "Basket", "labels", "best before"), `entity("2v1").Basket.labels["best before"]`, `"May"`},
		{pathTo(f.egg, "Basket", "labels", "007"), `entity("2v1").Basket.labels["007"]`, "Basket.labels.007 does not exist. There is only best before."},
		{pathTo(spaced, "Name", "value"), `entity("Old Hen").Name.value`, `"Old Hen"`},
		{pathTo(clash, "Name", "value"), `entity("Harvest").Name.value`, `"Harvest"`},
		{pathTo(0, "Harvest", "eggs"), "Harvest.eggs", "0"},
		{pathTo(0, "local:stroll"), `resource("local:stroll")`, "0"},
		{pathTo(0, "Harvst"), "Harvst", `there is no resource "Harvst". Did you mean "Harvest"?`},
		{pathTo(f.hen, "Plaice"), "Hen.Plaice", `Hen 1v1 has no component "Plaice". Did you mean "Place"?`},
		{pathTo(f.hen, "Hunger", "levl"), "Hen.Hunger.levl", `Hunger.levl does not exist. Did you mean "level"?`},
		{pathTo(f.hen+50, "Place"), `entity("51v1").Place`, "entity 51v1 is not alive here"},
	} {
		f.prints(w.Spell(c.path), c.spelled)
		if found, err := w.Read(c.path); err != nil {
			f.prints(err, c.read)
		} else {
			f.prints(found, c.read)
		}
	}
}

func TestLookingChangesNothing(t *testing.T) {
	looked, ignored := newFarm(t), newFarm(t)
	ignored.Observe(nil)
	for range 20 {
		w := looked.World()
		for _, system := range w.Systems() {
			for _, query := range system.Queries() {
				for e := range query.Entities() {
					w.Get(e, "Hunger")
				}
			}
		}
		w.NextTurn(time.Second)
		_, _ = w.Read(pathTo(0, "Nothing"))
		w.Snapshot(nil).Retain()
		looked.Step(inspect.Frame{Duration: oneStep})
		ignored.Step(inspect.Frame{Duration: oneStep})
		looked.prints(w.Hash(), ignored.World().Hash())
	}
}

func TestQueriesShowWhatTheSystemWouldFind(t *testing.T) {
	f := newFarm(t)
	system, _ := f.World().System("CLUCK")
	query := system.Queries()[0]
	f.prints(query.Terms, "[Place Changed(Hunger)]")
	f.prints(slices.Collect(query.Entities()), "[1v1]")
	f.frame(oneStep)
	f.prints([]bool{query.Admits(0, f.hen), query.Admits(1, f.hen), query.Matches(f.hen), query.Admits(0, f.egg)}, "[true false false false]")
}

func TestPositionsOfAFrame(t *testing.T) {
	f := newFarm(t)
	for _, want := range []string{
		"frame 1, FixedUpdate, step 1 of 2, after stroll, before stroll",
		"frame 1, FixedUpdate, step 2 of 2, after stroll, before cluck",
		"frame 1, Update, after cluck, before collect",
		"frame 1, Update, after collect, before doze",
		"frame 1, Update, after doze, end of frame",
		"frame 2, FixedUpdate, step 1 of 2, after stroll, before stroll",
	} {
		before := f.World().Position()
		next, _ := f.World().NextTurn(2 * oneStep)
		f.Step(inspect.Frame{Duration: 2 * oneStep})
		last, _ := f.World().LastTurn()
		f.prints(f.World().Where(), want)
		f.prints(last, fmt.Sprint(next))
		f.prints(before.Compare(f.World().Position()), "-1")
	}
}
