package ecs_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/declare"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
)

func TestAChangeThroughTheWorldRunsObserversAtOnce(t *testing.T) {
	r := newRig(t)
	r.AddObserver(smoulder)
	r.AddStartupSystem(func(w *ecs.World, c ecs.Commands) {
		e := w.Spawn()
		builder := c.Spawn().Insert(Health{1})
		c.Entity(e).Insert(Frozen{})
		ecs.Set(w, e, Burning{})
		r.note(ecs.Has[Smoking](w, e), ecs.Has[Frozen](w, e))
		r.note(ecs.Get[Health](w, builder.Insert(Player{}).ID()))
	})
	r.frames(1)
	r.noted("true false", "{1}")
}

func TestAnEntityMadeByIDIsObservedWhenTheSystemReturns(t *testing.T) {
	r := newRig(t)
	r.AddObserver(func(on ecs.OnAdd[Health], w *ecs.World) { r.note("add", ecs.Get[Health](w, on.Entity())) })
	r.AddObserver(func(on ecs.OnRemove[Health], w *ecs.World) { r.note("remove", ecs.Get[Health](w, on.Entity())) })
	r.AddStartupSystem(func(c ecs.Commands, w *ecs.World) {
		c.Spawn().Insert(Health{1})
		c.Spawn().Insert(Health{2}).ID()
		w.Despawn(c.Spawn().Insert(Health{3}).ID())
		r.note("returns")
	})
	r.frames(1)
	r.noted("add {3}", "remove {3}", "returns", "add {2}", "add {1}")
}

func TestObserversOfParentSeeBothSides(t *testing.T) {
	r := newRig(t)
	w := r.World()
	r.AddObserver(func(on ecs.OnAdd[ecs.Parent]) { r.note("add", r.view().Children(r.view().Parent(on.Entity()))) })
	r.AddObserver(func(on ecs.OnRemove[ecs.Parent]) { r.note("remove", r.view().Children(r.view().Parent(on.Entity()))) })
	child, mother, father := w.Spawn(), w.Spawn(), w.Spawn()
	w.SetParent(child, mother)
	w.SetParent(child, father)
	w.RemoveParent(child)
	r.noted("add [1v1]", "remove [1v1]")
	same(t, r.view().Children(father), nil)
}

func TestAnObserverIsToldOfChangesSinceItsLastRun(t *testing.T) {
	r := newRig(t)
	r.AddObserver(func(_ ecs.On[Hit], born born) { r.note(born.Count()) })
	r.AddSystem(func(c ecs.Commands) {
		for n := range 3 {
			for range n {
				c.Spawn().Insert(Health{})
			}
			c.Trigger(Hit{})
		}
	})
	r.frames(1)
	r.noted("0", "1", "2")
}

func TestAFailingObserverStopsOnlyItself(t *testing.T) {
	r := newRig(t)
	r.AddObserver(func(_ ecs.On[Hit], all ecs.Query1[Health], w *ecs.World) {
		for range all.All() {
			w.Spawn()
		}
	}, ecs.Named("rash"))
	r.AddObserver(func(ecs.On[Hit]) error { return errors.New("ouch") }, ecs.Named("sore"))
	r.AddObserver(func(_ ecs.On[Hit], c ecs.Commands) { c.Spawn() })
	r.AddSystem(func(c ecs.Commands) {
		c.Spawn().Insert(Health{}).Trigger(Hit{})
		c.Entity(1<<24 | 99).Trigger(Hit{})
		c.Spawn()
	}, ecs.Named("strike"))
	mentions(t, r.Update(step), "rash (observer_test.go:", "inside an observer", "Use Commands", "sore", "ouch")
	same(t, r.view().Count(), 3)
	same(t, []string{r.failures[0].System, r.failures[0].Observer}, []string{"strike", "rash"})
	mentions(t, r.warnings[0].Text, "cannot trigger Hit on")
	same(t, r.view().Systems()[0].Outcome, trace.Succeeded)
	same(t, r.view().Observers()[0].Outcome, trace.Errored)
}

func TestARunawayCascadeIsAnErrorOfItsSystem(t *testing.T) {
	for _, c := range []struct {
		depth, fanOut, runs int
		want                string
	}{
		{64, 1, 64, ""},
		{65, 1, 64, "chain of more than 64 observers"},
		{30, 2, 1_000_000, "more than 1000000 runs"},
	} {
		r := newRigWith(t, ecs.Config{MaxEntities: 200})
		runs := 0
		r.AddObserver(func(hit ecs.On[Hit], commands ecs.Commands) {
			runs++
			for i := 0; i < c.fanOut && hit.Event().Amount > 1; i++ {
				commands.Trigger(Hit{hit.Event().Amount - 1})
			}
			if c.fanOut == 1 {
				commands.Spawn().Insert(Frozen{})
			}
		}, ecs.Named("echo"))
		r.AddObserver(func(ecs.OnAdd[Player]) { r.note("later commands apply") })
		r.AddStartupSystem(func(commands ecs.Commands) {
			commands.Trigger(Hit{c.depth})
			commands.Spawn().Insert(Player{})
		}, ecs.Named("shout"))
		err := r.Update(step)
		same(t, runs, c.runs)
		r.noted("later commands apply")
		if c.want == "" {
			same(t, err, nil)
			continue
		}
		mentions(t, err, "shout (", c.want, "On(Hit) echo → On(Hit) echo")
		same(t, len(r.failures), 1)
		// The spawns that were dropped do not count against the limit.
		same(t, r.view().Count(), 1)
		for range 199 {
			r.World().Spawn()
		}
	}
}

// cascadeOf runs a frame, and draws its notes as the tree that their causes make.
func cascadeOf(r *rig, change func()) (lines []string) {
	var notes []trace.Note
	inspect.Drive(r.App).Observe(func(note trace.Note) { notes = append(notes, note) })
	change()
	kinds := map[trace.NoteKind]string{
		trace.Logged: "log", trace.Spawned: "spawn", trace.Despawned: "despawn", trace.Inserted: "insert",
		trace.Observed: "run", trace.Triggered: "trigger", trace.Related: "relate", trace.Unrelated: "unrelate",
	}
	var draw func(cause, depth int)
	draw = func(cause, depth int) {
		for _, note := range notes {
			if note.Cause != cause {
				continue
			}
			words := strings.Fields(fmt.Sprint(kinds[note.Kind], " ", note.Subject, " ", note.Text, " ", note.RequiredBy, " ", note.Observer))
			lines = append(lines, strings.Repeat("  ", depth)+strings.Join(words, " "))
			if note.ID != 0 {
				draw(note.ID, depth+1)
			}
		}
	}
	draw(0, 0)
	return lines
}

func die(hit ecs.On[Hit], c ecs.Commands) { c.Despawn(hit.Entity()) }

func dropLoot(_ ecs.OnRemove[Health], c ecs.Commands, log ecs.Log) {
	log.Printf("clink")
	c.SpawnNamed("Coin")
}

func TestNotesOfACascadeFormATree(t *testing.T) {
	r := newRig(t)
	r.AddObserver(die)
	r.AddObserver(dropLoot)
	r.AddSystem(func(c ecs.Commands) { c.SpawnNamed("Orc").Insert(Knight{}).Trigger(Hit{}) })
	tree := []string{
		"spawn Orc 1v1",
		"insert Health Orc 1v1 Knight",
		"trigger Hit Orc 1v1",
		"  run On(Hit) Orc 1v1 die",
		"    despawn Orc 1v1 die",
		"      run OnRemove(Health) Orc 1v1 dropLoot",
		"        log clink dropLoot",
		"        spawn Coin 1v2 dropLoot",
	}
	same(t, cascadeOf(r, func() { r.frames(1) }), tree)

	orc := r.World().Spawn(Health{})
	same(t, len(cascadeOf(r, func() {
		_, err := inspect.Drive(r.App).Apply(inspect.Edit{Op: inspect.Trigger, Path: inspect.Path{Entity: orc, Name: "hit"}})
		same(t, err, nil)
	})), 6)
}

func TestAFloodOfCascadesKeepsEveryToldNotesCauses(t *testing.T) {
	r := newRig(t)
	r.AddObserver(die)
	r.AddObserver(dropLoot)
	r.AddSystem(func(c ecs.Commands) {
		for range 1000 {
			c.Spawn().Insert(Health{}).Trigger(Hit{})
		}
	})
	told, coins, counted := map[int]bool{}, 0, 0
	inspect.Drive(r.App).Observe(func(note trace.Note) {
		told[note.ID] = true
		if note.Kind == trace.Spawned && note.Observer != "" {
			coins++
			same(t, note.Cause != 0 && told[note.Cause], true)
		} else if note.Kind == trace.Spawned {
			counted += max(1, note.More)
		}
	})
	r.frames(1)
	same(t, coins, 1024/5)
	same(t, coins+counted, 2000)
}

func TestOnActorTellsWhoWroteAValue(t *testing.T) {
	r := newRig(t)
	r.AddObserver(func(_ ecs.On[Hit], score ecs.ResMut[Score]) { score.Get().Value = 2 }, ecs.Named("direct"))
	r.AddObserver(func(_ ecs.On[Hit], c ecs.Commands) { c.InsertResource(Score{3}) }, ecs.Named("queued"))
	r.AddSystem(func(score ecs.ResMut[Score], c ecs.Commands) {
		score.Get().Value = 1
		c.Trigger(Hit{})
	})
	actor, last := "", 0
	inspect.Drive(r.App).OnActor(func(next string) {
		if now := ecs.Resource[Score](r.World()).Value; now != last {
			r.note(now, actor)
			last = now
		}
		actor = next
	})
	r.frames(1)
	r.noted("1", "2 direct", "3 queued")
}

func TestObserversHaveConditionsAndCanBeDisabled(t *testing.T) {
	r := newRig(t)
	r.AddObserver(func(ecs.On[Hit]) { r.note("fuelled") }, ecs.RunIf(hasFuel))
	r.AddObserver(func(ecs.On[Hit]) { r.note("awake") }, ecs.Named("sleeper"), ecs.Disabled())
	r.AddSystem(func(c ecs.Commands, _ ecs.EventReader[Hit], out ecs.EventWriter[Hit]) {
		out.Send(Hit{})
		c.Trigger(Hit{})
	})
	r.frames(2)
	r.noted()
	ecs.Resource[Tank](r.World()).Litres = 1
	_, err := inspect.Drive(r.App).Apply(inspect.Edit{Op: inspect.Enable, System: "sleeper"})
	same(t, err, nil)
	r.frames(1)
	r.noted("fuelled", "awake")
}

func TestMisusedObserversTeach(t *testing.T) {
	for want, setUp := range map[string]func(*ecs.App){
		"OnAdd[T], OnRemove[T] or On[T]": func(app *ecs.App) { app.AddObserver(beep) },
		"with AddObserver":               func(app *ecs.App) { app.AddSystem(smoulder) },
		"already has On(Hit)":            func(app *ecs.App) { app.AddObserver(func(ecs.On[Hit], ecs.OnAdd[Health]) {}) },
		"in the order added":             func(app *ecs.App) { app.AddObserver(smoulder, ecs.RunAfter("die")) },
		"Observe Parent":                 func(app *ecs.App) { app.AddObserver(func(ecs.OnAdd[ecs.Children]) {}) },
		"is a relation":                  func(app *ecs.App) { app.AddObserver(func(ecs.OnAdd[Targets]) {}) },
	} {
		r := newRig(t)
		setUp(r.App)
		mentions(t, r.Update(step), want)
	}
}

func TestHooksSeeANewEntityWithOnlyItsName(t *testing.T) {
	run := func(hooked bool) *rig {
		r := newRig(t)
		host := inspect.HostOf(r.App)
		var ship ecs.Entity
		var unhook []func()
		r.AddStartupSystem(func() {
			for _, kind := range []declare.OccasionKind{declare.OnSpawn, declare.OnDespawn} {
				remove := host.Hook(kind, trace.Source{}, func(e ecs.Entity) error {
					r.note(declare.Occasion{Kind: kind}, r.view().Name(e), r.view().Components(e))
					return nil
				})
				unhook = append(unhook, remove)
				if !hooked {
					remove()
				}
			}
		})
		r.AddStartupSystem(func(c ecs.Commands) {
			ship = c.SpawnNamed("ship").Insert(Knight{}).ID()
			r.note("returns")
			c.SpawnNamed("boat").SetParent(ship).Insert(Frozen{})
			c.Despawn(ship)
		})
		r.AddSystem(func(w *ecs.World) {
			unhook[0]()
			w.Spawn()
		})
		r.frames(1)
		return r
	}
	hooked := run(true)
	// The hook of an entity from ID waits until a Go system returns.
	hooked.noted("returns", "onSpawn ship [Health Knight Name]", "onSpawn boat [Name]",
		"onDespawn boat [Frozen Name Parent]", "onDespawn ship [Children Health Knight Name]")
	same(t, hooked.view().Hash(), run(false).view().Hash())
}

func TestAWriteLandsThoughIDSetsOffASpawnHook(t *testing.T) {
	r := newRig(t)
	first, hooked := r.World().Spawn(Health{Points: 1}), 0
	inspect.HostOf(r.App).Hook(declare.OnSpawn, trace.Source{}, func(ecs.Entity) error {
		hooked++
		return nil
	})
	r.AddSystem(func(c ecs.Commands, all ecs.Query1[ecs.Mut[Health]]) {
		row, _ := all.Get(first)
		health := row.Get()
		for range 100 { // enough to make the table grow
			c.Spawn().Insert(Health{}).ID()
		}
		health.Points = 7
	})
	r.frames(1)
	same(t, ecs.Get[Health](r.World(), first), Health{Points: 7})
	same(t, hooked, 100)
}
