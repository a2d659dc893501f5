package scene_test

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene"
)

func TestSaveWritesTheSample(t *testing.T) {
	app := newApp(nil)
	w := app.World()
	w.Despawn(w.Spawn())
	fox, hen := w.Spawn(ecs.Name{Value: "Fox"}), w.Spawn()
	ecs.Set(w, fox, Follow{hen, math.Inf(1)})
	w.SetParent(w.Spawn(scene.Invisible{}), fox)
	w.Despawn(hen)
	equal(t, save(app), sample(t, "saved.esscene"))

	again := newApp(nil)
	equal(t, load(t, again, sample(t, "saved.esscene")).Spawn(), w.Spawn())
	equal(t, save(again), save(app))
}

func TestASnapshotAndAnEmptyWorldSave(t *testing.T) {
	app := newApp(nil)
	empty := save(app)
	snapshot := inspect.View(app.World()).Snapshot(nil)
	app.World().Spawn(scene.At(1, 2))
	equal(t, string(scene.Save(snapshot, "Chase")), empty)
	equal(t, inspect.View(load(t, newApp(nil), empty)).Count(), 0)
}

// randomWorld spawns, links and despawns entities, and leaves references to the living and the dead.
func randomWorld(t *rapid.T, w *ecs.World) {
	number := rapid.OneOf(rapid.Float64(), rapid.SampledFrom([]float64{math.NaN(), math.Inf(1), math.Inf(-1), 1e300}))
	var all []ecs.Entity
	for range rapid.IntRange(1, 30).Draw(t, "steps") {
		e := w.Spawn(ecs.Name{Value: fmt.Sprint(len(all), " ", rapid.String().Draw(t, "name"))})
		all = append(all, e)
		other := rapid.SampledFrom(slices.Clone(all)).Draw(t, "other")
		ecs.Set(w, e, Follow{other, number.Draw(t, "speed")})
		switch choice := rapid.IntRange(0, 5).Draw(t, "choice"); {
		case choice == 0 && w.Valid(other):
			w.Despawn(other)
		case choice == 1 && w.Valid(other) && other != e:
			w.SetParent(e, other)
		case choice == 2:
			ecs.Set(w, e, Squad{[]ecs.Entity{other, 0}, map[ecs.Entity]int{other: 1}, math.MaxUint64})
		case choice == 3:
			ecs.Set(w, e, scene.At(number.Draw(t, "x"), 0))
		case choice == 4:
			ecs.Set(w, e, scene.Invisible{})
		}
	}
}

// byNames describes a world without its ids, leaving out the entities that have no name.
func byNames(w *ecs.World) string {
	view := inspect.View(w)
	name := func(e ecs.Entity) string { return fmt.Sprintf("%q/%t", view.Name(e), e != 0) }
	var lines []string
	for e := range view.Names() {
		follow, at := ecs.Get[Follow](w, e), data(w, e, "Transform")
		line := fmt.Sprint(name(e), view.Components(e), name(view.Parent(e)), name(follow.Target), follow.Speed, at)
		squad, _ := ecs.TryGet[Squad](w, e)
		for _, other := range slices.Concat(view.Children(e), squad.Members) {
			line += fmt.Sprint(name(other), squad.Ranks[other], squad.Serial)
		}
		lines = append(lines, line)
	}
	slices.Sort(lines)
	return strings.Join(lines, "\n")
}

func TestSavingAndLoadingGivesTheSameWorld(t *testing.T) {
	rapid.Check(t, func(random *rapid.T) {
		app := newApp(nil)
		randomWorld(random, app.World())
		saved := save(app)
		if !json.Valid([]byte(saved)) {
			random.Fatalf("this is not JSON:\n%s", saved)
		}
		fresh, plain, crowded := newApp(nil), plainApp(ecs.Config{}, nil), newApp(nil)
		crowded.World().Spawn()
		for _, other := range []*ecs.App{fresh, plain, crowded} {
			if err := scene.Load(other.World(), "saved", []byte(saved)); err != nil {
				random.Fatal(err)
			}
		}
		if save(fresh) != saved || save(plain) != saved {
			random.Fatalf("saved\n%s\nthen\n%s\nand as plain data\n%s", saved, save(fresh), save(plain))
		}
		// New entities must not bring a dead reference back to life.
		for range 40 {
			for _, other := range []*ecs.App{app, fresh, crowded} {
				other.World().Spawn(ecs.Name{Value: "new"}, Follow{})
			}
		}
		if want := byNames(app.World()); byNames(fresh.World()) != want || byNames(crowded.World()) != want {
			random.Fatalf("got\n%s\nand among others\n%s\nwant\n%s", byNames(fresh.World()), byNames(crowded.World()), want)
		}
	})
}

func TestBareNumbersFollowTheirEntitiesToNewIDs(t *testing.T) {
	text := entities(`
		{"id": 50331655, "name": "a", "components": [{"type": "Aim", "data": {"at": [{"e": 16777217}], "score": 20000000, "lives": 1}}]},
		{"id": 16777217, "name": "b"}`)
	// Twice over, so that the second file is one that plain data was saved to.
	for range 2 {
		app := newApp(nil)
		app.World().Spawn()
		w := load(t, app, text)
		equal(t, data(w, named(t, w, "a"), "Aim"), fmt.Sprintf(`{"at":[{"e":%d}],"score":20000000,"lives":1}`, named(t, w, "b")))
		text = save(app)
	}
}

func TestASavedSceneSurvivesEditingByHand(t *testing.T) {
	follower := `{"id": 16777218, "name": "a", "components": [{"type": "Follow", "data": {"target": %d}}]}`
	for target, rest := range map[int]string{
		16777217: "",                   // its entity was deleted
		16777219: "",                   // and was the last
		16777220: `, {"id": 33554434}`, // two ids share an index
		16777221: `, {"id": 33554431}`, // an index is huge
	} {
		w := load(t, newApp(nil), entities(fmt.Sprintf(follower, target)+rest))
		for range 9 {
			w.Spawn()
		}
		if e := ecs.Get[Follow](w, named(t, w, "a")).Target; w.Valid(e) {
			t.Errorf("the reference to %d leads to %v", target, e)
		}
	}
}

func TestAFieldThatAScriptAddedSurvivesASave(t *testing.T) {
	app := newApp(nil)
	define(t, app, "Health", `{"value": 3}`)
	told := warnings(app)
	w := load(t, app, entities(`{"id": 16777217, "components": [{"type": "Health", "data": {"stunned": true}}]}`))
	equal(t, data(w, 16777217, "Health"), `{"value":3,"stunned":true}`)
	equal(t, strings.Join(*told, "\n"), "main.esscene: kept, though their components are defined without them: Health.stunned")
}

func crowd(count int) *ecs.App {
	app := newApp(nil)
	for i := range count {
		app.World().Spawn(scene.At(float64(i)/7, float64(i)), scene.Sprite{})
	}
	return app
}

func TestALargeSceneLoadsAcrossBatches(t *testing.T) {
	app, again := crowd(2500), newApp(nil)
	view := inspect.View(app.World())
	for i := 2; i <= 2500; i++ {
		app.World().SetParent(view.ByIndex(i), view.ByIndex(i/2))
		ecs.Set(app.World(), view.ByIndex(i), Follow{Target: view.ByIndex(2501 - i)})
	}
	load(t, again, save(app))
	equal(t, save(again) == save(app), true)
}

func BenchmarkSaveAMillion(b *testing.B) {
	view := inspect.View(crowd(1e6).World())
	for b.Loop() {
		b.SetBytes(int64(len(scene.Save(view, "crowd"))))
	}
}

func BenchmarkLoadAMillion(b *testing.B) {
	saved := scene.Save(inspect.View(crowd(1e6).World()), "crowd")
	b.SetBytes(int64(len(saved)))
	for b.Loop() {
		ok(b, scene.Load(newApp(nil).World(), "crowd", saved))
	}
}
