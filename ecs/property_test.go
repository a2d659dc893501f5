package ecs_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
)

// TestEngineAgreesWithModel lets systems do random things to a world and to a
// model of it, and compares the two after every system. Now and then both jump to
// a snapshot, and must then pass through the same states as before.
func TestEngineAgreesWithModel(t *testing.T) {
	for seed := range uint64(15) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			x := newExperiment(t, seed)
			app, dice := inspect.Drive(x.App), rand.New(rand.NewPCG(seed, 1))
			same(t, app.Start(t.Context()), nil)
			type saved struct {
				world *inspect.World
				model model
			}
			past := []saved{{app.World().Snapshot(nil), x.clone()}}
			hashes := map[trace.Position]string{app.World().Position(): app.World().Hash()}
			for range 500 {
				switch some := past[dice.IntN(len(past))]; dice.IntN(80) {
				case 0:
					same(t, app.Restore(some.world), nil)
					x.model = some.model.clone()
				case 1, 2, 3, 4:
					past = append(past, saved{app.World().Snapshot(some.world), x.clone()})
				default:
					app.Step(inspect.Frame{Duration: time.Duration(app.World().Position().Frame%4) * 11 * ms})
					x.applyQueue()
				}
				x.compare()
				at, hash := app.World().Position(), app.World().Hash()
				if before, ok := hashes[at]; ok && before != hash {
					t.Fatalf("%s had the hash %s, and now has %s", app.World().Where(), before, hash)
				}
				hashes[at] = hash
			}
			for _, some := range past {
				same(t, some.world.Hash(), hashes[some.world.Position()])
			}
		})
	}
}

// Serial ties an entity to its thing in the model.
type Serial struct{ N int }

// A component is one that the experiment uses, with the number that stands for its value.
type component struct {
	name   string
	of     func(n int) any
	get    func(*ecs.World, ecs.Entity) (int, bool)
	set    func(*ecs.World, ecs.Entity, int)
	remove func(*ecs.World, ecs.Entity)
	// values is how many numbers it can stand for.
	values int
}

func componentOf[T any](name string, values int, of func(int) T, number func(T) int) component {
	return component{
		name: name, values: values, remove: ecs.Remove[T],
		of:  func(n int) any { return of(n) },
		set: func(w *ecs.World, e ecs.Entity, n int) { ecs.Set(w, e, of(n)) },
		get: func(w *ecs.World, e ecs.Entity) (int, bool) {
			if value, ok := ecs.TryGet[T](w, e); ok {
				return number(value), true
			}
			return 0, false
		},
	}
}

type Byte struct{ N uint8 }

var components = []component{
	componentOf("Health", 1000, func(n int) Health { return Health{n} }, func(h Health) int { return h.Points }),
	componentOf("Position", 1000, func(n int) Position { return Position{Y: float64(n)} }, func(p Position) int { return int(p.Y) }),
	componentOf("Bag", 4, func(n int) Bag { return Bag{make([]string, n)} }, func(b Bag) int { return len(b.Items) }),
	componentOf("Frozen", 1, func(int) Frozen { return Frozen{} }, func(Frozen) int { return 0 }),
	componentOf("Byte", 256, func(n int) Byte { return Byte{uint8(n)} }, func(b Byte) int { return int(b.N) }),
	componentOf("Name", 1000, func(n int) ecs.Name { return ecs.Name{Value: strconv.Itoa(n)} }, func(name ecs.Name) int {
		n, _ := strconv.Atoi(name.Value)
		return n
	}),
}

type experiment struct {
	*rig
	model
	// queue holds what the running system's commands should do, and drafts its spawns.
	queue  []func()
	drafts []*draft
}

type draft struct {
	ecs.EntityCommands
	serial int
	values map[string]int
}

func newExperiment(t *testing.T, seed uint64) *experiment {
	x := &experiment{rig: newRig(t), model: model{dice: *rand.NewPCG(seed, 0), things: map[int]*thing{}, ids: map[int]ecs.Entity{}}}
	x.AddStartupSystem(x.act)
	for i, schedule := range []ecs.Schedule{ecs.First, ecs.FixedUpdate, ecs.Last} {
		x.AddSystemToSchedule(schedule, x.act)
		x.AddSystemToSchedule(schedule, x.watcher(i), ecs.RunIf(func() bool { return x.roll(3) > 0 }))
	}
	return x
}

type (
	thawed struct {
		ecs.Query2[Serial, ecs.Mut[Health]]
		_ ecs.Without[Frozen]
	}
	addedHealth struct {
		ecs.Query1[Serial]
		_ ecs.Added[Health]
	}
	changedHealth struct {
		ecs.Query1[Serial]
		_ ecs.Changed[Health]
		_ ecs.With[Position]
	}
)

func (x *experiment) act(c ecs.Commands, loop thawed) {
	defer func() {
		if reason := recover(); reason != nil {
			x.t.Error(reason)
		}
	}()
	for range x.roll(12) {
		switch x.roll(8) {
		case 0:
			x.loop(c, loop)
		case 1, 2:
			x.editDirectly()
		default:
			x.command(c)
		}
	}
}

// loop writes through pointers that it took before giving other commands.
func (x *experiment) loop(c ecs.Commands, query thawed) {
	unvisited := x.where(func(serial int, _ *thing) bool { return x.has(serial, "Health") && !x.has(serial, "Frozen") })
	same(x.t, query.Count(), len(unvisited))
	for _, row := range query.All() {
		serial, health := row.Get()
		at := slices.Index(unvisited, serial.N)
		if at < 0 {
			x.t.Fatalf("the loop should not visit %d", serial.N)
		}
		unvisited = slices.Delete(unvisited, at, at+1)
		if x.roll(3) == 0 {
			x.command(c)
		}
		health.Points = x.roll(1000)
		if x.insert(serial.N, "Health", health.Points); x.roll(20) == 0 {
			return
		}
	}
	same(x.t, unvisited, nil)
}

// pick returns an entity that has an id, and now and then a dead one.
func (x *experiment) pick() (int, ecs.Entity) {
	serial := 1 + x.roll(x.serials+1)
	if living := x.where(func(int, *thing) bool { return true }); len(living) > 0 && x.roll(8) > 0 {
		serial = living[x.roll(len(living))]
	}
	if x.ids[serial] == 0 {
		return -1, 0
	}
	return serial, x.ids[serial]
}

func (x *experiment) pickValue() (component, int) {
	kind := components[max(0, x.roll(len(components)+2)-2)]
	return kind, x.roll(kind.values)
}

func (x *experiment) later(effect func()) { x.queue = append(x.queue, effect) }

func (x *experiment) command(c ecs.Commands) {
	serial, e := x.pick()
	other, otherID := x.pick()
	kind, n := x.pickValue()
	switch x.roll(12) {
	case 0, 1, 2:
		x.queueSpawn(c)
	case 3, 4:
		x.resumeDraft()
	case 5, 6:
		c.Entity(e).Insert(kind.of(n))
		x.later(func() { x.insert(serial, kind.name, n) })
	case 7:
		c.Entity(e).Remove(kind.of(0))
		x.later(func() { x.remove(serial, kind.name) })
	case 8:
		c.Entity(e).SetParent(otherID)
		x.later(func() { x.setParent(serial, other) })
	case 9:
		c.Entity(e).RemoveParent()
		x.later(func() { x.removeParent(serial) })
	default:
		c.Despawn(e)
		x.later(func() { x.despawn(serial) })
	}
}

func (x *experiment) queueSpawn(c ecs.Commands) {
	x.serials++
	d := &draft{c.Spawn().Insert(Serial{x.serials}), x.serials, map[string]int{}}
	x.drafts = append(x.drafts, d)
	x.later(func() {
		if x.ids[d.serial] == 0 {
			x.spawn(d.serial, d.values)
		}
	})
	for range x.roll(5) {
		if kind, n := x.pickValue(); x.roll(5) == 0 {
			d.Remove(kind.of(0))
			delete(d.values, kind.name)
		} else {
			d.Insert(kind.of(n))
			d.values[kind.name] = n
		}
	}
	if x.roll(2) == 0 {
		x.takeID(d)
		parent, id := x.pick()
		d.SetParent(id)
		x.later(func() { x.setParent(d.serial, parent) })
	}
}

// resumeDraft goes on with a builder after other commands have come between.
func (x *experiment) resumeDraft() {
	if len(x.drafts) == 0 {
		return
	}
	d := x.drafts[x.roll(len(x.drafts))]
	kind, n := x.pickValue()
	if d.Insert(kind.of(n)); x.ids[d.serial] != 0 {
		x.later(func() { x.insert(d.serial, kind.name, n) })
	} else if d.values[kind.name] = n; x.roll(2) == 0 {
		x.takeID(d)
	}
}

func (x *experiment) takeID(d *draft) {
	x.spawn(d.serial, d.values)
	x.learnID(d.serial, d.ID())
}

func (x *experiment) learnID(serial int, e ecs.Entity) {
	if slices.Contains(slices.Collect(maps.Values(x.ids)), e) {
		x.t.Fatalf("%v was handed out twice", e)
	}
	x.ids[serial] = e
}

func (x *experiment) editDirectly() {
	w := x.World()
	serial, e := x.pick()
	other, otherID := x.pick()
	kind, n := x.pickValue()
	allowed := x.things[serial] != nil
	failure := thrown(func() {
		switch x.roll(7) {
		case 0, 1:
			x.serials++
			x.spawn(x.serials, map[string]int{kind.name: n})
			x.learnID(x.serials, w.Spawn(Serial{x.serials}, kind.of(n)))
			allowed = true
		case 2:
			x.insert(serial, kind.name, n)
			kind.set(w, e, n)
		case 3:
			x.remove(serial, kind.name)
			kind.remove(w, e)
		case 4:
			allowed = x.setParent(serial, other)
			w.SetParent(e, otherID)
		case 5:
			x.removeParent(serial)
			w.RemoveParent(e)
		default:
			x.despawn(serial)
			w.Despawn(e)
		}
	})
	if allowed != (failure == nil) {
		x.t.Fatalf("an edit that is allowed (%v) failed with: %v", allowed, failure)
	}
}

func (x *experiment) watcher(i int) func(addedHealth, changedHealth, ecs.Removed[Health]) {
	serials := func(query ecs.Query1[Serial]) (found []int) {
		for _, row := range query.All() {
			found = append(found, row.Get().N)
		}
		same(x.t, query.Count(), len(found))
		return slices.Sorted(slices.Values(found))
	}
	return func(added addedHealth, changed changedHealth, removed ecs.Removed[Health]) {
		same(x.t, serials(added.Query1), x.where(func(serial int, t *thing) bool { return t.added[i] && x.has(serial, "Health") }))
		same(x.t, serials(changed.Query1), x.where(func(serial int, t *thing) bool {
			return t.changed[i] && x.has(serial, "Health") && x.has(serial, "Position")
		}))
		same(x.t, slices.Sorted(removed.All()), slices.Sorted(slices.Values(x.removals[i])))
		for _, t := range x.things {
			t.added[i], t.changed[i] = false, false
		}
		x.removals[i] = nil
	}
}

func (x *experiment) applyQueue() {
	for _, effect := range x.queue {
		effect()
	}
	x.queue, x.drafts = nil, nil
	for e := range x.view().Entities(0) {
		if serial := ecs.Get[Serial](x.World(), e).N; x.ids[serial] == 0 {
			x.learnID(serial, e)
		}
	}
}

func (x *experiment) compare() {
	w, view := x.World(), x.view()
	if view.Count() != len(x.things) {
		x.t.Fatalf("%s: %d entities, not %d", view.Where(), view.Count(), len(x.things))
	}
	for serial, e := range x.ids {
		if w.Valid(e) != (x.things[serial] != nil) {
			x.t.Fatalf("%s: Valid(%v) is %v", view.Where(), e, w.Valid(e))
		}
	}
	for serial, t := range x.things {
		e, values := x.ids[serial], map[string]int{}
		for _, kind := range components {
			if n, ok := kind.get(w, e); ok {
				values[kind.name] = n
			}
		}
		sameChildren := slices.EqualFunc(view.Children(e), t.children, func(e ecs.Entity, child int) bool { return e == x.ids[child] })
		if !maps.Equal(values, t.values) || view.Parent(e) != x.ids[t.parent] || !sameChildren {
			x.t.Fatalf("%s: %v has %v, parent %v and children %v, and should be %+v", view.Where(), e, values, view.Parent(e), view.Children(e), *t)
		}
	}
}
