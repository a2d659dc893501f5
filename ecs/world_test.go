package ecs_test

import (
	"reflect"
	"strconv"
	"testing"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/core"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/storage"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
)

func TestWorldChangesCountAtOnce(t *testing.T) {
	r := newRig(t)
	w := r.World()
	e := w.Spawn(Position{1, 2})
	look := func() {
		shield, ok := ecs.TryGet[Shield](w, e)
		r.note(w.Valid(e), ecs.Has[Position](w, e), shield, ok)
	}
	look()
	ecs.Set(w, e, Shield{Strength: 1})
	look()
	ecs.Set(w, e, Shield{})
	look()
	ecs.Remove[Position](w, e)
	ecs.Remove[Position](w, e)
	look()
	w.Despawn(e)
	look()
	r.noted("true true {0 []} false", "true true {1 [1 2]} true", "true true {0 []} true", "true false {0 []} true", "false false {0 []} false")
	mentions(t, thrown(func() { ecs.Get[Shield](w, e) }), "1v1 has no Shield", "despawned by hand", "TryGet")
	mentions(t, thrown(func() { ecs.Set(w, e, Shield{}) }), "cannot set Shield")
	mentions(t, thrown(func() { w.Despawn(0) }), "zero is never an entity")
}

func TestStaleEntitiesStayInvalid(t *testing.T) {
	w := newRig(t).World()
	stale := []ecs.Entity{0, 1, 1 << 53, 1<<64 - 1}
	for range 100 {
		e := w.Spawn(Health{})
		for _, old := range stale {
			if w.Valid(old) || ecs.Has[Health](w, old) {
				t.Fatalf("%v is valid beside %v", old, e)
			}
		}
		w.Despawn(e)
		stale = append(stale, e, e+1<<24*500, e|1<<55)
	}
}

func TestFindEntityByName(t *testing.T) {
	r := newRig(t)
	w := r.World()
	first, second := w.Spawn(ecs.Name{Value: "twin"}, Frozen{}), w.Spawn(ecs.Name{Value: "twin"})
	r.note(w.FindEntityByName("twin"))
	w.Despawn(first)
	r.note(w.FindEntityByName("twin"))
	ecs.Set(w, second, ecs.Name{Value: "only"})
	r.note(w.FindEntityByName("twin"))
	r.note(w.FindEntityByName("only"))
	r.noted("1v1 true", "2v1 true", "none false", "2v1 true")
}

func TestNamingAnObservedEntityInAVacatedRow(t *testing.T) {
	r := newRig(t)
	r.World().Despawn(r.World().Spawn(ecs.Name{Value: "gone"}))
	e := r.World().Spawn()
	r.AddSystem(func(c ecs.Commands) { c.Entity(e).Insert(ecs.Name{Value: "here"}) })
	r.frames(1)
	same(t, r.view().Name(e), "here")
}

func TestHierarchy(t *testing.T) {
	r := newRig(t)
	w := r.World()
	a, b, c := w.Spawn(), w.Spawn(), w.Spawn(Position{1, 2})
	w.SetParent(b, a)
	w.SetParent(c, b)
	mentions(t, thrown(func() { w.SetParent(a, c) }), "its own ancestor")
	mentions(t, thrown(func() { ecs.Remove[ecs.Parent](w, c) }), "removeParent")
	w.SetParent(c, a)
	r.note(ecs.Get[ecs.Children](w, a), ecs.Has[ecs.Children](w, b), ecs.Get[ecs.Parent](w, c))
	w.RemoveParent(c)
	r.note(ecs.Get[ecs.Children](w, a), ecs.Has[ecs.Parent](w, c), ecs.Get[Position](w, c))
	r.noted("{[2v1 3v1]} false {1v1}", "{[2v1]} false {1 2}")
}

func TestChildrenCanBeDespawnedWhileRangingOverThem(t *testing.T) {
	r := newRig(t)
	w := r.World()
	parent := w.Spawn()
	for range 10 {
		w.SetParent(w.Spawn(), parent)
	}
	for i, child := range ecs.Get[ecs.Children](w, parent).Entities {
		if i != 1 {
			w.Despawn(child)
			w.SetParent(w.Spawn(), parent)
		}
	}
	same(t, len(r.view().Children(parent)), 10)
}

func TestDirectStructuralChangeInsideALoopPointsToCommands(t *testing.T) {
	r := newRig(t)
	w := r.World()
	other := w.Spawn()
	w.SetParent(w.Spawn(Health{}), w.Spawn())
	r.AddSystem(func(all ecs.Query1[Health]) {
		for e := range all.All() {
			for _, change := range []func(){
				func() { w.Spawn() },
				func() { w.Despawn(other) },
				func() { ecs.Set(w, e, Frozen{}) },
				func() { ecs.Remove[Health](w, e) },
				func() { w.SetParent(e, other) },
				func() { w.RemoveParent(e) },
			} {
				mentions(t, thrown(change), "inside a query loop", "Use Commands")
			}
			ecs.Set(w, e, Health{3})
			r.note(r.view().Components(e), ecs.Get[Health](w, e))
		}
	})
	r.frames(1)
	r.noted("[Health Parent] {3}")
}

func TestThousandsOfComponentTypes(t *testing.T) {
	r := newRig(t)
	engine := (*core.World)(r.World())
	for i := range 3000 {
		if _, err := engine.Types().Define(storage.Component, "C"+strconv.Itoa(i), value.Value{}); err != nil {
			t.Fatal(err)
		}
	}
	e := r.World().Spawn(Health{4}, Frozen{})
	same(t, engine.Types().Component(reflect.TypeFor[Health]()).ID > 3000, true)
	same(t, ecs.Get[Health](r.World(), e), Health{4})
}
