package core_test

import (
	"errors"
	"slices"
	"testing"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/core"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/storage"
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
