package ecs_test

import (
	"math"
	"testing"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
)

type thawedKnights struct {
	ecs.Query1[Knight]
	_ ecs.Without[Frozen]
}

func TestBulkChangesGiveTheSameWorldAsSingleOnes(t *testing.T) {
	for name, setUp := range map[string]func(*rig){
		"plain":   func(*rig) {},
		"watched": func(r *rig) { r.AddSystem(func(hurt, ecs.Removed[Knight]) {}) },
		"observed": func(r *rig) {
			r.AddObserver(func(_ ecs.OnRemove[Health], c ecs.Commands) { c.Spawn().Insert(Player{}) })
		},
		"family": func(r *rig) { r.World().SetParent(r.World().Spawn(Position{}), r.World().Spawn(Knight{})) },
		"linked": func(r *rig) {
			r.AddStartupSystem(func(c ecs.Commands) { c.Spawn().Relate(OwnedBy{}, c.Spawn().Insert(Knight{}).ID()) })
		},
	} {
		run := func(bulk bool) *rig {
			r := newRig(t)
			setUp(r)
			r.AddSystem(func(w *ecs.World, knights thawedKnights, time ecs.Res[ecs.Time]) {
				spawn := func(count int, components ...any) (entities []ecs.Entity) {
					if bulk {
						return w.SpawnMany(count, components...)
					}
					for range count {
						entities = append(entities, w.Spawn(components...))
					}
					return entities
				}
				count := time.Get().FrameCount*7 - 7
				for i, e := range spawn(count+1, Knight{}, Frozen{}, Bag{[]string{"sword"}}) {
					ecs.Get[Bag](w, e).Items[0] += string(rune('a' + i))
				}
				r.note(spawn(count, Knight{2}, Shield{}), spawn(3, Knight{3}))
				if bulk {
					w.DespawnAll(knights)
					return
				}
				var doomed []ecs.Entity
				for e := range knights.All() {
					doomed = append(doomed, e)
				}
				for _, e := range doomed {
					w.Despawn(e)
				}
			})
			r.frames(4)
			r.note(r.view().Hash())
			return r
		}
		t.Run(name, func(t *testing.T) { same(t, run(true).lines, run(false).lines) })
	}
}

func TestBulkChangesAreRefusedWhole(t *testing.T) {
	r := newRigWith(t, ecs.Config{MaxEntities: 10})
	for count, want := range map[int]string{11: "world is full", math.MaxInt: "world is full", -1: "negative"} {
		mentions(t, thrown(func() { r.World().SpawnMany(count, Position{}) }), want)
	}
	same(t, r.view().Count(), 0)
	r.World().SpawnMany(10, Position{})
	r.AddSystem(func(w *ecs.World, all ecs.Query1[Position]) {
		for range all.All() {
			w.DespawnAll(all)
		}
	})
	mentions(t, r.Update(step), "inside a query loop")
	same(t, r.view().Count(), 10)
}
