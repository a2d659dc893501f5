package ecs_test

import (
	"runtime"
	"testing"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
)

func TestCommandsApplyInOrderWhenTheSystemReturns(t *testing.T) {
	r := newRig(t)
	w := r.World()
	old := w.Spawn(Health{1})
	r.AddSystem(func(c ecs.Commands, all ecs.Query1[Health]) {
		c.Entity(old).Insert(Health{2}).Remove(Health{}).Insert(Health{3}, Frozen{}).Remove(Frozen{})
		c.SpawnNamed("new").Insert(Health{4}, Frozen{}).Remove(Frozen{}).Insert(Health{5}).SetParent(old)
		r.note(all.Count(), ecs.Get[Health](w, old))
	})
	r.AddSystem(func(all ecs.Query1[Health]) {
		born, _ := w.FindEntityByName("new")
		r.note(all.Count(), ecs.Get[Health](w, old), ecs.Get[Health](w, born), r.view().Components(old), r.view().Components(born))
	})
	r.frames(1)
	r.noted("1 {1}", "2 {3} {5} [Children Health] [Health Name Parent]")
}

func TestIDCreatesTheEntityAtOnce(t *testing.T) {
	r := newRig(t)
	var e ecs.Entity
	r.AddSystem(func(c ecs.Commands, w *ecs.World, all ecs.Query1[Health]) {
		builder := c.Spawn().Insert(Health{1})
		c.Spawn().Insert(Health{9})
		e = builder.Insert(Position{}).ID()
		builder.Insert(Frozen{}, Health{2})
		r.note(w.Valid(e), builder.ID() == e, all.Count(), ecs.Get[Health](w, e), r.view().Components(e))
	})
	r.frames(1)
	r.note(ecs.Get[Health](r.World(), e), r.view().Components(e))
	r.noted("true true 1 {1} [Health Position]", "{2} [Frozen Health Position]")
}

func TestIDInsideALoopLosesNoWrite(t *testing.T) {
	r := newRig(t)
	r.World().Spawn(Health{1})
	r.AddSystem(func(c ecs.Commands, all ecs.Query1[ecs.Mut[Health]]) {
		visits := 0
		for _, row := range all.All() {
			visits++
			health := row.Get()
			firstborn, _ := all.Get(c.Spawn().Insert(Health{}).ID())
			early := firstborn.Get()
			for range 5000 {
				c.Spawn().Insert(Health{}).ID()
			}
			health.Points, early.Points = 100, 20
		}
		r.note(visits)
	})
	r.AddSystem(func(all ecs.Query1[Health]) {
		sum := 0
		for _, row := range all.All() {
			sum += row.Get().Points
		}
		r.note(all.Count(), sum)
	})
	r.frames(1)
	r.noted("1", "5002 120")
}

func TestInsertTakesDefaultsAndSharesNothing(t *testing.T) {
	r := newRig(t)
	w := r.World()
	w.Despawn(w.Spawn(Shield{99, []int{9}}))
	var a, b, c ecs.Entity
	mine := []int{7}
	r.AddSystem(func(commands ecs.Commands) {
		a = commands.Spawn().Insert(Shield{}).ID()
		b = commands.Spawn().Insert(Shield{Strength: 3}).ID()
		c = commands.Spawn().Insert(Shield{Strength: 50}).ID()
		commands.Entity(c).Insert(Shield{Layers: mine})
		mine[0] = 0
		ecs.Get[Shield](w, a).Layers[0] = 5
	})
	r.frames(1)
	same(t, []Shield{ecs.Get[Shield](w, a), ecs.Get[Shield](w, b), ecs.Get[Shield](w, c)},
		[]Shield{{10, []int{5, 2}}, {3, []int{1, 2}}, {10, []int{7}}})
}

type Fuel struct{ Litres int }

func (*Fuel) Defaults() Fuel { return Fuel{40} }

func TestDefaultsMayHaveAPointerReceiver(t *testing.T) {
	w := newRig(t).World()
	same(t, ecs.Get[Fuel](w, w.Spawn(Fuel{})), Fuel{40})
}

// An interface holds a struct of one map in place of its address, and the map
// itself may lie on the caller's stack.
func TestInsertOfASingleMapOutlivesItsCaller(t *testing.T) {
	type Stock struct{ Counts map[string]int }
	r := newRig(t)
	r.AddStartupSystem(func(c ecs.Commands, w *ecs.World) {
		for i := range 50 {
			c.Spawn().Insert(Stock{map[string]int{"nails": i}}, Health{i})
			w.Spawn(Stock{map[string]int{"nails": -i}}, Health{-i})
		}
		c.Spawn().Insert(Stock{}, Health{})
	})
	r.AddSystem(func(all ecs.Query2[Stock, Health]) {
		runtime.GC()
		for _, row := range all.All() {
			stock, health := row.Get()
			same(t, stock.Counts["nails"], health.Points)
		}
		r.note(all.Count())
	})
	r.frames(2)
	r.noted("101", "101")
}

func TestInsertResourceReplacesTheWholeValue(t *testing.T) {
	r := newRig(t)
	*ecs.Resource[Position](r.World()) = Position{1, 2}
	r.AddSystem(func(c ecs.Commands, at ecs.Res[Position]) {
		c.InsertResource(Position{X: 5})
		r.note(at.Get())
	})
	r.AddSystem(func(at ecs.Res[Position], shield ecs.Res[Shield]) { r.note(at.Get(), shield.Get()) })
	r.frames(1)
	r.noted("{1 2}", "{5 0} {10 [1 2]}")
}

func TestCommandOnADeadEntityIsSkippedWithAWarning(t *testing.T) {
	r := newRig(t)
	enemy, other := r.World().Spawn(ecs.Name{Value: "Enemy"}), r.World().Spawn()
	r.AddSystem(func(c ecs.Commands) { c.Despawn(enemy) }, ecs.Named("damage"))
	r.AddSystem(func(c ecs.Commands) {
		heir := c.Spawn().ID()
		same(t, heir.Index(), enemy.Index())
		c.Entity(enemy).Insert(Frozen{}).Remove(Frozen{}).SetParent(other).RemoveParent()
		c.Entity(other).SetParent(enemy).Insert(Player{})
		c.Despawn(enemy)
	}, ecs.Named("aim"))
	r.frames(1)
	same(t, len(r.warnings), 6)
	for _, warning := range r.warnings {
		mentions(t, warning.System+": "+warning.Text, "aim: skipped", "Enemy 1v1", "damage despawned it in frame 1")
	}
	same(t, r.view().Count(), 2)
	same(t, r.view().Components(other), []string{"Player"})
}

func TestDespawnTakesDescendants(t *testing.T) {
	r := newRig(t)
	r.AddStartupSystem(func(c ecs.Commands) {
		root := c.Spawn().ID()
		parent := c.Spawn().SetParent(root).ID()
		c.Spawn().SetParent(c.Spawn().SetParent(parent).ID())
		c.Entity(c.Spawn().SetParent(parent).ID()).RemoveParent()
		c.Despawn(parent)
	})
	r.frames(1)
	same(t, r.view().Count(), 2)
	same(t, r.view().Components(r.view().ByIndex(1)), nil)
}

func TestMisuseOfCommands(t *testing.T) {
	var kept ecs.EntityCommands
	for want, misuse := range map[string]func(ecs.Commands, *ecs.World){
		"cannot be a component": func(c ecs.Commands, _ *ecs.World) { c.Spawn().Insert(&Health{}) },
		"<nil> cannot be":       func(c ecs.Commands, _ *ecs.World) { c.Spawn().Insert(nil) },
		"use setParent":         func(c ecs.Commands, _ *ecs.World) { c.Spawn().Insert(ecs.Parent{}) },
		"left over":             func(ecs.Commands, *ecs.World) { kept.Insert(Frozen{}) },
		"its own ancestor":      func(c ecs.Commands, w *ecs.World) { e := w.Spawn(); c.Entity(e).SetParent(e) },
		"at most 10 entities": func(c ecs.Commands, w *ecs.World) {
			for range 9 {
				c.Spawn()
			}
			w.Spawn()
		},
	} {
		r := newRigWith(t, ecs.Config{MaxEntities: 10})
		r.AddSystem(func(c ecs.Commands) { kept = c.Spawn() })
		r.AddSystem(misuse)
		mentions(t, r.Update(step), want)
	}
}

func TestEndlessSpawningMeetsTheLimit(t *testing.T) {
	r := newRigWith(t, ecs.Config{MaxEntities: 5000})
	r.AddSystem(func(c ecs.Commands) {
		for {
			c.Spawn().Insert(Health{})
		}
	})
	mentions(t, r.Update(step), "the world is full")
	same(t, r.view().Count(), 5000)
}
