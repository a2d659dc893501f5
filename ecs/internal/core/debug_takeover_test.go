package core_test

import (
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/core"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/storage"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
)

type (
	OwnedBy struct{}
	TiedTo  struct{}
)

func (OwnedBy) Relation() ecs.Relation { return ecs.Relation{DespawnWithTarget: true} }
func (TiedTo) Relation() ecs.Relation  { return ecs.Relation{DespawnWithTarget: true} }

func TestTakingOverAWorldKeepsTheOrderOfLinksAndOfBirths(t *testing.T) {
	old, next := ecs.NewApp(ecs.Config{}), ecs.NewApp(ecs.Config{})
	old.AddStartupSystem(func(commands ecs.Commands) {
		owner := commands.Spawn().ID()
		for _, relation := range []any{OwnedBy{}, TiedTo{}, OwnedBy{}} {
			commands.Spawn().Relate(relation, owner)
		}
	})
	store := func(app *ecs.App) *storage.Store { return (*core.App)(app).World().Store() }
	store(next).Pool.KeepBirths()
	if err := errors.Join(old.Update(0), (*core.App)(next).Start()); err != nil {
		t.Fatal(err)
	}
	if _, err := (*core.App)(next).TakeOver((*core.App)(old)); err != nil {
		t.Fatal(err)
	}
	owner := store(old).Pool.Living(1)
	if got, want := store(next).Dependants(owner), store(old).Dependants(owner); len(want) != 3 || !slices.Equal(got, want) {
		t.Errorf("the dependants are %v, and were %v", got, want)
	}
	if !store(next).Pool.KeepsBirths() {
		t.Error("the new code asked for the order of births, and has lost it")
	}
}

func TestTheSameCodeGoesOnAsIfNothingHadHappened(t *testing.T) {
	forSeeds(t, 40, func(t *testing.T, dice *rand.Rand) {
		old, next := newColony(dice.Uint64()), newColony(0)
		playAlike(t, dice, 1+dice.IntN(30), old)
		w := engineOf(old.App).World()
		system := func(label string) *core.System { return w.FindSystem(core.SystemIdentity{Label: label}) }
		if dice.IntN(2) == 0 {
			must(t, w.Move(system("march"), true, system("live")))
			w.SetDisabled(system("feelBites"), true)
		}
		must(t, engineOf(next.App).Start())
		if misfits, err := engineOf(next.App).TakeOver(engineOf(old.App)); len(misfits) > 0 || err != nil {
			t.Fatal(misfits, err)
		}
		playAlike(t, dice, 20, old, next)
	})
}

func TestAValueIsFittedToNewDefaults(t *testing.T) {
	parse := func(text string) (v value.Value) {
		must(t, v.UnmarshalJSON([]byte(text)))
		return v
	}
	appWith := func(defaults string) (*core.App, *storage.Column) {
		app := engineOf(ecs.NewApp(ecs.Config{}))
		hero, err := app.World().Types().Define(storage.Resource, "Hero", parse(defaults))
		must(t, errors.Join(err, app.Start()))
		return app, app.World().NeedResource(hero)
	}
	old, before := appWith(`{"hp": 1, "mana": 1, "pack": {"gold": 1, "rope": 1}, "title": 1}`)
	next, after := appWith(`{"hp": 2, "pack": {"gold": 2, "torch": 2}, "title": "Sir", "level": 2}`)
	storage.Cells[value.Dynamic](before)[0].Plain = parse(`{"hp": 7, "mana": 7, "pack": {"gold": 7, "rope": 7}, "title": 7, "pet": 7}`)

	misfits, err := next.TakeOver(old)
	must(t, err)
	if got, want := after.Value(0).String(), `{hp: 7, pack: {gold: 7, torch: 2}, title: "Sir", pet: 7, level: 2}`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	want := []string{"the field Hero.mana is gone", "the field Hero.pack.rope is gone", "Hero.title was a number and is now text, so it has its default again"}
	if !slices.Equal(misfits, want) {
		t.Errorf("got %q, want %q", misfits, want)
	}
}
