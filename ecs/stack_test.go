package ecs_test

import (
	"slices"
	"testing"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
)

func healthOf(w *ecs.World, e ecs.Entity) int { return ecs.Get[Health](w, e).Points }

func rankByHealth(w *ecs.World, all ecs.Query1[Position]) {
	for e := range all.All() {
		slices.SortFunc([]ecs.Entity{e, e}, func(a, b ecs.Entity) int { return healthOf(w, a) - healthOf(w, b) })
	}
}

func TestAFailureHasTheUsersOwnCalls(t *testing.T) {
	r := newRig(t)
	r.World().Spawn(Position{})
	r.AddSystem(rankByHealth)
	mentions(t, r.Update(step), "stack_test.go:11")
	mentions(t, r.Update(step), "has no Health")
	var places []string
	for _, call := range r.failures[0].Stack.Calls() {
		places = append(places, call.Function+" "+call.Source.String())
	}
	same(t, places, []string{"healthOf stack_test.go:11", " stack_test.go:15", "rankByHealth stack_test.go:15"})
	same(t, r.failures[0].Stack == r.failures[1].Stack, true)
}

func TestAWrongKeyIsWarnedOfOnce(t *testing.T) {
	r := newRig(t)
	r.AddSystem(func(input ecs.Res[ecs.Input]) {
		for _, key := range []ecs.Key{"w", ecs.KeyW, "F5", "Digit1", ecs.MouseLeft, "ArowUp", "Exotic"} {
			input.Get().IsKeyDown(key)
		}
	})
	r.SendInput(ecs.InputEvent{Kind: ecs.Press, Key: "Exotic"})
	r.frames(3)
	same(t, len(r.warnings), 2)
	same(t, r.warnings[0].Code, trace.UnknownKey)
	mentions(t, r.warnings[0].Source, "stack_test.go:37")
	mentions(t, r.warnings[0].Text, `Write "KeyW"`)
	mentions(t, r.warnings[1].Text, `Did you mean "ArrowUp"`)
	same(t, ecs.Input{}.IsKeyDown("w"), false)
}
