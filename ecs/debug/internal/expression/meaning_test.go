package expression

import (
	"fmt"
	"slices"
	"testing"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
)

type (
	Score  struct{ Value int }
	Health struct{ Value int }
	Frozen struct{}
	Hunts  struct{}
)

func (Hunts) Relation() ecs.Relation { return ecs.Relation{} }

// den has a resource and an entity that are both called Score. The entity 4v1 has been despawned.
func den(t *testing.T) *ecs.World {
	app := ecs.NewApp(ecs.Config{})
	w := app.World()
	ecs.Resource[Score](w).Value = 7
	ecs.Register[Frozen](app)
	wolf, hare := w.Spawn(ecs.Name{Value: "Wolf"}, Health{9}), w.Spawn(ecs.Name{Value: "Hare"}, Health{2})
	w.Spawn(ecs.Name{Value: "Score"}, Health{1})
	w.Despawn(w.Spawn())
	app.AddStartupSystem(func(commands ecs.Commands) { commands.Entity(wolf).Relate(Hunts{}, hare) })
	driven := inspect.Drive(app)
	if err := driven.Start(t.Context()); err != nil {
		t.Fatal(err)
	}
	driven.Step(inspect.Frame{})
	return w
}

func compiled(t *testing.T, source string) *Expression {
	t.Helper()
	e, err := Compile(source)
	if err != nil {
		t.Fatalf("%s: %v", source, err)
	}
	return e
}

// A value that is absent may still come, so stops and plots wait for it. Any other error is a mistake.
func TestAValueIsThereAbsentOrAMistake(t *testing.T) {
	w := inspect.View(den(t))
	for source, want := range map[string]string{
		"Score.value":                         "7",
		"Score.Health.value":                  "1",
		"wolf.HEALTH.Value":                   "9",
		"Wolf.Hunts[-1].Health.value":         "2",
		"entity(2).Name.value":                `"Hare"`,
		"-7 % 2.5":                            "-2",
		"Wolf?.Frozen ?? 3":                   "3",
		"count(Hunts) + count(Health)":        "4",
		`has(Wolf, "hunts")`:                  "true",
		`has(Hare, "Hunts")`:                  "false",
		`has("Fox", "Health")`:                "false",
		`len(sources(Hare, "Hunts"))`:         "1",
		`targets("4v1", "Hunts")`:             "[]",
		"[alive(Wolf), alive(Fox)]":           "[true, false]",
		"[alive(4v1), alive(0), alive(null)]": "[false, false, false]",

		"Wolf.Frozen":          "absent",
		"Wolf.Hunts[1]":        "absent",
		"4v1.Health":           "absent",
		`entity("Fox").Health`: "absent",

		"Fox.Health":            "a mistake",
		"Wolf.Helth":            "a mistake",
		"Wolf.Health.valeu":     "a mistake",
		"alive(true)":           "a mistake",
		`has(1.5, "Health")`:    "a mistake",
		`targets(Wolf, "Hunt")`: "a mistake",
	} {
		v, err := compiled(t, source).Eval(w)
		got := v.String()
		if IsAbsent(err) {
			got = "absent"
		} else if err != nil {
			got = "a mistake"
		}
		if got != want {
			t.Errorf("%s is %s (%v), want %s", source, got, err, want)
		}
	}
}

// Peek remembers what the names meant, and must notice when that changes.
func TestPeekAgreesWithShowWhileTheWorldGainsNames(t *testing.T) {
	type Wolf struct{ Health Health }
	type Fur struct{ Length int }
	world := den(t)
	w := inspect.View(world)
	expressions := []*Expression{compiled(t, "Wolf.Health.value"), compiled(t, "Hare.Fur.length + 1"), compiled(t, "2v1.Health")}
	for i, change := range []func(){
		func() {},
		func() { ecs.Set(world, w.Find("Hare"), Fur{3}) },
		func() { ecs.Resource[Wolf](world).Health.Value = 100 },
		func() { world.Despawn(w.Find("Hare")) },
	} {
		change()
		for _, e := range expressions {
			shown, err := e.Show(w)
			if peeked, ok := e.Peek(w); ok != (err == nil) || ok && !peeked.Equal(shown) {
				t.Errorf("after change %d, Peek gives %v for %s, and Show %v, %v", i, peeked, e, shown, err)
			}
		}
	}
}

func TestAComparisonIsReadAsAnExpectation(t *testing.T) {
	w := inspect.View(den(t))
	for source, want := range map[string]string{
		"Wolf.Health.value <= 1 + 2":         "Wolf.Health.value: at most 3, is 9",
		"abs(Wolf.Health.value + 4) < 0.1":   "Wolf.Health.value: about -4, is 9",
		"abs(Score.value) - abs(1) < 2":      "abs(Score.value) - abs(1): less than 2, is 6",
		"3 > Wolf.Health.value":              "",
		"Score.value > 8 && Score.value < 9": "",
	} {
		got := ""
		if e, ok := compiled(t, source).Expectation(w); ok {
			got = fmt.Sprintf("%s: %s %s, is %s", e.Subject, e.Relation, e.Wanted, e.Actual)
		}
		if got != want {
			t.Errorf("%s gives %q, want %q", source, got, want)
		}
	}
}

func TestIDsAreFoundAndReplacedButNotWithinOtherWords(t *testing.T) {
	const source = `1v1.x + entity("Hare 2v1").x + a1v1 + len("1v1 wins")`
	one, two := parseID("1v1"), parseID("2v1")
	if ids := IDs(source); !slices.Equal(ids, []ecs.Entity{one, two}) {
		t.Errorf("the ids are %v", ids)
	}
	if got := ReplaceIDs(source, map[ecs.Entity]ecs.Entity{one: two, two: one}); got != `2v1.x + entity("Hare 1v1").x + a1v1 + len("1v1 wins")` {
		t.Error(got)
	}
}
