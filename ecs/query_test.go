package ecs_test

import (
	"runtime"
	"testing"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
)

func TestQueryMethodsAndFilters(t *testing.T) {
	type players struct {
		ecs.Query1[Health]
		_ ecs.With[Player]
	}
	type thawedPlayers struct {
		players
		_ ecs.Without[Frozen]
	}
	r := newRig(t)
	w := r.World()
	npc := w.Spawn(Health{1})
	w.Spawn(Health{2}, Player{}, Frozen{})
	w.Spawn(Health{3}, Player{})
	r.AddSystem(func(all ecs.Query1[Health], players players, thawed thawedPlayers, none ecs.Query1[Position]) {
		r.note(all.Count(), players.Count(), thawed.Count(), none.Count(), all.IsEmpty(), none.IsEmpty())
		e, row, ok := thawed.Single()
		r.note(e, row.Get(), ok)
		e, _, ok = none.Single()
		r.note(e, ok)
		row, ok = all.Get(npc)
		_, isPlayer := players.Get(npc)
		r.note(row.Get(), ok, isPlayer)
	})
	r.frames(1)
	r.noted("3 2 1 0 false true", "3v1 {3} true", "none false", "{1} true false")
}

func TestRowsCopyUnlessMut(t *testing.T) {
	r := newRig(t)
	for i := range 2 {
		r.World().Spawn(Position{X: float64(i)}, Velocity{X: 2}, Health{3 + i}, Score{4}, Frozen{}, Bag{[]string{"key"}})
	}
	r.AddSystem(func(all ecs.Query6[ecs.Mut[Position], Velocity, Health, ecs.Mut[Score], Frozen, Bag]) {
		for _, row := range all.All() {
			position, velocity, health, score, _, bag := row.Get()
			r.note(*position, velocity, health, *score, bag)
			position.Y, velocity.Y, health.Points, score.Value = 9, 9, 9, 9
		}
	})
	r.frames(2)
	r.noted("{0 0} {2 0} {3} {4} {[key]}", "{1 0} {2 0} {4} {4} {[key]}", "{0 9} {2 0} {3} {9} {[key]}", "{1 9} {2 0} {4} {9} {[key]}")
}

func TestLoopsNestAndCanBeLeft(t *testing.T) {
	r := newRig(t)
	r.World().Spawn(Health{1})
	r.World().Spawn(Health{2})
	r.World().Spawn(Health{3}, Frozen{})
	r.AddSystem(func(all ecs.Query1[Health], w *ecs.World) {
	outer:
		for a := range all.All() {
			for b := range all.All() {
				if a == b {
					continue outer
				}
				r.note(a, b)
			}
		}
		for range all.Batches() {
			break
		}
		w.Spawn() // every loop has been closed
	})
	r.frames(1)
	r.noted("2v1 1v1", "3v1 1v1", "3v1 2v1")
}

func TestColumnsHoldTheRowsOfABatch(t *testing.T) {
	r := newRig(t)
	r.World().Spawn(Health{1})
	r.World().Spawn(Health{2})
	r.World().Spawn(Health{3}, Position{})
	r.AddSystem(func(all ecs.Query1[Health]) {
		for batch := range all.Batches() {
			r.note(batch.Entities(), ecs.Column[Health](batch))
			mentions(t, thrown(func() { ecs.Column[Position](batch) }), "have no Position")
		}
	})
	r.frames(1)
	r.noted("[1v1 2v1] [{1} {2}]", "[3v1] [{3}]")
}

func TestParallelDoesNotDependOnTheCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	hashes := map[string]bool{}
	for _, cores := range []int{1, 2, 7} {
		runtime.GOMAXPROCS(cores)
		r := newRig(t)
		last := ecs.Entity(0)
		for i := range 3000 {
			if last = r.World().Spawn(Position{}, Health{i}); i%3 == 0 {
				ecs.Set(r.World(), last, Frozen{})
			}
		}
		r.AddSystem(func(all ecs.Query1[ecs.Mut[Position]], healths ecs.Query1[Health]) {
			all.Parallel(func(batch ecs.Batch) {
				positions := ecs.Column[Position](batch)
				for i, e := range batch.Entities() {
					row, _ := healths.Get(e)
					positions[i].X += float64(row.Get().Points)
					positions[i].Y += float64(len(positions))
				}
			})
		})
		r.frames(3)
		same(t, ecs.Get[Position](r.World(), last).X, 3*2999)
		hashes[r.view().Hash()] = true
	}
	same(t, len(hashes), 1)
}

func TestParallelRefusesWhatWouldRace(t *testing.T) {
	r := newRig(t)
	w := r.World()
	for range 1000 {
		w.Spawn(Health{})
	}
	r.AddSystem(func(all ecs.Query1[Health], c ecs.Commands, hits ecs.EventWriter[Damage], log ecs.Log) {
		for _, race := range []func(ecs.Entity){
			func(ecs.Entity) { c.Spawn() },
			func(e ecs.Entity) { c.Entity(e).Insert(Bag{}) },
			func(ecs.Entity) { c.InsertResource(Score{}) },
			func(ecs.Entity) { ecs.Resource[Score](w) },
			func(ecs.Entity) { hits.Send(Damage{}) },
			func(ecs.Entity) { log.Printf("") },
			func(ecs.Entity) { all.Single() },
			func(e ecs.Entity) { ecs.Set(w, e, Health{}) },
		} {
			mentions(t, thrown(func() { all.Parallel(func(batch ecs.Batch) { race(batch.Entities()[0]) }) }), "inside Parallel")
		}
		all.Parallel(func(batch ecs.Batch) { panic(batch.Entities()[0].String()) })
	})
	mentions(t, r.Update(step), "query_test.go:", "): 1v1")
}
