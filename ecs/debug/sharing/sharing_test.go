package sharing

import (
	"slices"
	"strings"
	"testing"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/storage"
)

type (
	Spot struct{ X int }
	Red  struct{}
	Blue struct{}
	Big  struct{}
)

type spots[F any] struct {
	ecs.Query1[ecs.Mut[Spot]]
	_ F
}

// The model is a world with an entity for each set of tags, in which the queries are really run.
func TestTwoWritersShareJustIfAnEntityCanMatchBoth(t *testing.T) {
	app := ecs.NewApp(ecs.Config{})
	for _, system := range []any{
		func(spots[ecs.With[Red]]) {},
		func(spots[ecs.Without[Red]]) {},
		func(spots[ecs.Or[ecs.With[Red], ecs.With[Blue]]]) {},
		func(spots[ecs.And[ecs.Without[Red], ecs.Without[Blue]]]) {},
		func(spots[ecs.Not[ecs.And[ecs.With[Blue], ecs.With[Big]]]]) {},
		func(spots[ecs.And[ecs.With[Blue], ecs.With[Big]]]) {},
		func(spots[ecs.Not[ecs.Or[ecs.Without[Red], ecs.With[Big]]]]) {},
	} {
		app.AddSystem(system)
	}
	if err := inspect.Drive(app).Start(t.Context()); err != nil {
		t.Fatal(err)
	}
	var entities []ecs.Entity
	for set := range 8 {
		components := []any{Spot{}}
		for i, tag := range []any{Red{}, Blue{}, Big{}} {
			if set>>i&1 == 1 {
				components = append(components, tag)
			}
		}
		entities = append(entities, app.World().Spawn(components...))
	}
	w := inspect.View(app.World())
	for _, a := range w.Systems() {
		for _, b := range w.Systems() {
			one, other := a.Queries()[0], b.Queries()[0]
			want := slices.ContainsFunc(entities, func(e ecs.Entity) bool { return one.Matches(e) && other.Matches(e) })
			if got := Between(Of(w, a), Of(w, b)); (len(got) > 0) != want {
				t.Errorf("%v and %v share %v", one.Terms, other.Terms, got)
			}
		}
	}
}

func TestEveryConflictIsFoundFromBothSidesAndHasWords(t *testing.T) {
	spot := &storage.Type{Name: "Spot", Kind: storage.Component}
	doing := func(verb Verb) Access { return Access{uses: []use{{verb: verb, data: spot}}} }
	for a := range TakesWorld {
		for b := range TakesWorld {
			forwards, backwards := Between(doing(a), doing(b)), Between(doing(b), doing(a))
			if len(forwards) != len(backwards) || len(forwards) > 0 && max(a, b) < MayChange {
				t.Fatalf("the verbs %d and %d give %v, and the other way round %v", a, b, forwards, backwards)
			}
			for _, c := range forwards {
				if words := c.Explain("first", "second"); c.Verbs != [2]Verb{a, b} || !strings.Contains(words, "Spot") || strings.Contains(words, "%") {
					t.Errorf("the verbs %d and %d give %v: %s", a, b, c, words)
				}
			}
		}
	}
}
