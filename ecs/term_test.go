package ecs_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
)

type (
	Wings struct{}
	Fins  struct{}
)

type travellers struct {
	ecs.Query1[ecs.Name]
	_ ecs.Or[ecs.With[Wings], ecs.With[Fins]]
	_ ecs.Without[ecs.Inactive]
}

type tangled struct {
	ecs.Query1[ecs.Name]
	_ ecs.Or[ecs.And[ecs.With[Wings], ecs.Not[ecs.With[Fins]]], ecs.Or[ecs.Changed[Health], ecs.With[Targets]]]
}

func TestTheEngineAndInspectAgreeOnBooleanFilters(t *testing.T) {
	r := newRig(t)
	w := r.World()
	named := func(name string, components ...any) ecs.Entity {
		return w.Spawn(append(components, ecs.Name{Value: name})...)
	}
	hen, duck, dog, cat := named("hen", Wings{}), named("duck", Wings{}, Fins{}), named("dog", Health{}), named("cat", Health{})
	named("carp", Fins{}, ecs.Inactive{})
	names := func(entities func(func(ecs.Entity) bool)) string {
		var all []string
		for e := range entities {
			all = append(all, nameOf(w, e))
		}
		return strings.Join(slices.Sorted(slices.Values(all)), " ")
	}
	r.AddSystem(func(travellers travellers, tangled tangled) {
		system, _ := r.view().System("look")
		for i, query := range []ecs.Query1[ecs.Name]{travellers.Query1, tangled.Query1} {
			found := names(func(yield func(ecs.Entity) bool) {
				query.All()(func(e ecs.Entity, _ ecs.Row1[ecs.Name]) bool { return yield(e) })
			})
			same(t, names(system.Queries()[i].Entities()), found)
			same(t, query.Count(), len(strings.Fields(found)))
			r.note(found)
		}
	}, ecs.Named("look"))
	r.AddSystem(func(c ecs.Commands) {
		c.Entity(dog).Insert(Health{2})
		c.Entity(duck).Relate(Targets{}, cat)
	})
	r.frames(2)
	r.noted("duck hen", "cat dog hen", "duck hen", "dog duck hen")

	query := r.view().Systems()[0].Queries()[1]
	same(t, query.Terms[1], "Or(And(With(Wings), Not(With(Fins))), Changed(Health), With(Targets))")
	var passed []bool
	for _, operand := range query.Structure[1].Terms {
		passed = append(passed, query.Test(operand, hen), query.Test(operand, duck))
	}
	same(t, passed, []bool{true, false, false, false, false, true})
}

func TestOptionalTermsInEveryPlaceOfARow(t *testing.T) {
	r := newRig(t)
	r.World().Spawn(Position{1, 1})
	r.World().Spawn(Position{2, 2}, Health{5}, Velocity{3, 3})
	r.World().Spawn(Position{3, 3}, Health{6}, Velocity{4, 4})
	r.AddSystem(func(all ecs.Query3[ecs.OptionalMut[Health], Position, ecs.Optional[Velocity]]) {
		for _, row := range all.All() {
			health, position, velocity := row.Get()
			r.note((*Health)(health), position, (*Velocity)(velocity))
		}
		for batch := range all.Batches() {
			r.note(ecs.Column[Health](batch))
		}
	})
	r.AddSystem(func(hurt hurt) { r.note("changed", hurt.Count()) })
	r.frames(1)
	r.lines = nil
	r.frames(1)
	r.noted("<nil> {1 1} <nil>", "&{5} {2 2} &{3 3}", "&{6} {3 3} &{4 4}", "[]", "[{5} {6}]", "changed 2")
	same(t, r.view().Systems()[0].Access().Writes.Components, []string{"Health"})
}

func TestParametersAreData(t *testing.T) {
	r := newGame(t)
	r.AddSystem(func(fighters, ecs.ResMut[Score], ecs.State[Game], ecs.Relations[Targets], ecs.Commands, ecs.Local[int]) {
	},
		ecs.Named("all"), ecs.RunIf(hasFuel))
	r.frames(1)
	system, _ := r.view().System("all")
	same(t, fmt.Sprint(system.Params()),
		"[Res(Tank) Query(Name, Health, Optional(Mut(Shield))) ResMut(Score) State(Game) Relations(Targets) Commands() Local(all)]")
	same(t, system.Access().Reads, inspect.Names{Components: []string{"Name", "Health"}, Resources: []string{"Tank", "Game"}, Relations: []string{"Targets"}})
}
