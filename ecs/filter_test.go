package ecs_test

import (
	"slices"
	"testing"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/core"
)

type (
	born struct {
		ecs.Query1[Health]
		_ ecs.Added[Health]
	}
	hurt struct {
		ecs.Query1[Health]
		_ ecs.Changed[Health]
	}
)

// watch is a system that notes how many Healths were added, changed and removed.
func (r *rig) watch(added born, changed hurt, removed ecs.Removed[Health]) {
	r.note(added.Count(), changed.Count(), removed.Count())
}

func TestWhatCountsAsAChange(t *testing.T) {
	r := newRig(t)
	w := r.World()
	e := w.Spawn(Health{})
	w.Spawn(Health{})
	var (
		c     ecs.Commands
		read  ecs.Query1[Health]
		write ecs.Query1[ecs.Mut[Health]]
		act   = func() {}
	)
	r.AddSystem(func(commands ecs.Commands, plain ecs.Query1[Health], mut ecs.Query1[ecs.Mut[Health]]) {
		c, read, write = commands, plain, mut
		act()
	})
	r.AddSystem(r.watch)
	for _, each := range []struct {
		act  func()
		want string
	}{
		{func() {}, "2 2 0"},
		{func() {}, "0 0 0"},
		{func() { read.Single(); read.Get(e); write.Count(); ecs.Get[Health](w, e) }, "0 0 0"},
		{func() { write.All()(func(ecs.Entity, ecs.Row1[*Health]) bool { return true }) }, "0 2 0"},
		{func() { write.Single() }, "0 1 0"},
		{func() { write.Get(e) }, "0 1 0"},
		{func() { write.Parallel(func(ecs.Batch) {}) }, "0 2 0"},
		{func() { ecs.Set(w, e, Health{}) }, "0 1 0"},
		{func() { c.Entity(e).Insert(Health{}) }, "0 1 0"},
		{func() { c.Entity(e).Insert(Frozen{}) }, "0 0 0"},
		{func() { c.Entity(e).Remove(Health{}).Insert(Health{}) }, "1 1 1"},
		{func() { c.Despawn(e) }, "0 0 1"},
	} {
		act = each.act
		r.frames(1)
		r.noted(each.want)
	}
}

func TestChangesAreReportedOnceInAnyOrder(t *testing.T) {
	r := newRig(t)
	r.AddStartupSystem(func(c ecs.Commands, w *ecs.World) {
		c.Spawn().Insert(Health{})
		c.Despawn(w.Spawn(Health{}))
	})
	r.AddSystem(r.watch)
	r.AddSystem(func(c ecs.Commands, time ecs.Res[ecs.Time]) {
		if time.Get().FrameCount == 2 {
			c.Spawn().Insert(Health{})
		}
	})
	r.AddSystem(r.watch)
	r.frames(4)
	r.noted("1 1 1", "1 1 1", "0 0 0", "1 1 0", "1 1 0", "0 0 0", "0 0 0", "0 0 0")
}

func TestChangesWaitForASystemThatIsSkipped(t *testing.T) {
	r := newRig(t)
	r.AddSystem(func(w *ecs.World) { w.Spawn(Health{}); w.Despawn(w.Spawn(Health{})) })
	r.AddSystem(r.watch, ecs.RunIf(func(time ecs.Res[ecs.Time]) bool { return time.Get().FrameCount%5 == 0 }))
	r.frames(10)
	r.noted("5 5 5", "5 5 5")
}

func TestASystemIsToldOfItsOwnInsertsButNotItsOwnVisits(t *testing.T) {
	type healing struct {
		ecs.Query1[ecs.Mut[Health]]
		_ ecs.Changed[Health]
	}
	r := newRig(t)
	r.AddSystem(func(changed healing, c ecs.Commands, time ecs.Res[ecs.Time]) {
		visits := 0
		for range changed.All() {
			visits++
		}
		r.note(visits)
		if time.Get().FrameCount == 1 {
			c.Spawn().Insert(Health{}).ID()
			c.Spawn().Insert(Health{})
		}
	})
	r.frames(3)
	r.noted("0", "2", "0")
}

func TestRemovedYieldsEntitiesInOrder(t *testing.T) {
	r := newRig(t)
	w := r.World()
	a, b := w.Spawn(Health{}), w.Spawn(Health{})
	r.AddSystem(func(gone ecs.Removed[Health]) { r.note(slices.Collect(gone.All()), gone.IsEmpty()) })
	ecs.Remove[Health](w, b)
	w.Despawn(a)
	w.Despawn(b)
	r.frames(2)
	r.noted("[2v1 1v1] false", "[] true")
}

func TestRemovalsForASystemThatNeverRunsAreBounded(t *testing.T) {
	r := newRig(t)
	r.AddSystem(r.watch, ecs.Disabled())
	r.AddSystem(func(w *ecs.World) {
		for range 40_000 {
			w.Despawn(w.Spawn(Health{}))
		}
	})
	r.frames(4)
	same(t, len(r.warnings), 1)
	mentions(t, r.warnings[0].Text, "dropped the oldest removals of Health")
}

func TestOnlyWatchedComponentsKeepTicks(t *testing.T) {
	r := newRig(t)
	r.AddSystem(r.watch)
	table, _ := (*core.World)(r.World()).Store().Locate(r.World().Spawn(Health{}, Position{}))
	for _, column := range table.Columns {
		r.note(column.Type, len(column.Ticks))
	}
	r.noted("Health 1", "Position 0")
}
