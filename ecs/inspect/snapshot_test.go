package inspect_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/core"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
)

func TestEveryPartOfTheStateIsHashedAndRestored(t *testing.T) {
	apply := func(edit inspect.Edit) func(*farm, *ecs.World) { return func(f *farm, _ *ecs.World) { f.apply(edit) } }
	for name, change := range map[string]func(*farm, *ecs.World){
		"a value":       func(f *farm, w *ecs.World) { ecs.Set(w, f.hen, Place{}) },
		"a slice":       func(f *farm, w *ecs.World) { ecs.Get[Basket](w, f.egg).Weights[0]++ },
		"a map":         func(f *farm, w *ecs.World) { ecs.Get[Basket](w, f.egg).Labels["laid"] = "today" },
		"a change tick": func(f *farm, w *ecs.World) { ecs.Set(w, f.hen, ecs.Get[Hunger](w, f.hen)) },
		"the free ids":  func(_ *farm, w *ecs.World) { w.Despawn(w.Spawn()) },
		"the row order": func(f *farm, w *ecs.World) {
			basket := ecs.Get[Basket](w, f.egg)
			ecs.Remove[Basket](w, f.egg)
			ecs.Set(w, f.egg, basket)
		},
		"a resource":     func(_ *farm, w *ecs.World) { ecs.Resource[Harvest](w).Eggs++ },
		"a new resource": func(_ *farm, w *ecs.World) { ecs.Resource[Place](w) },
		"Rand":           func(_ *farm, w *ecs.World) { ecs.Resource[ecs.Rand](w).Float64() },
		"Input":          func(f *farm, _ *ecs.World) { f.typed.SendInput(ecs.InputEvent{Kind: ecs.Press, Key: ecs.KeyA}) },
		"time":           func(f *farm, _ *ecs.World) { f.frame(time.Millisecond) },
		"a local":        apply(inspect.Edit{Op: inspect.Set, Path: pathTo(0, "local:stroll"), Value: value.OfNumber(9)}),
		"a disabling":    apply(inspect.Edit{Op: inspect.Disable, System: "stroll"}),
		"the order":      apply(inspect.Edit{Op: inspect.MoveBefore, System: "doze", Other: "cluck"}),
		"the cap":        apply(inspect.Edit{Op: inspect.MaxFixedSteps, Value: value.OfNumber(1)}),
	} {
		t.Run(name, func(t *testing.T) {
			ready := func() *farm {
				f := newFarm(t)
				f.typed.World().Spawn(Basket{})
				f.frame(25 * time.Millisecond)
				return f
			}
			f, straight := ready(), ready()
			before := f.World().Snapshot(nil)
			change(f, f.typed.World())
			after := f.World().Snapshot(before)
			if after.Hash() == before.Hash() || after.Hash() != f.World().Hash() {
				t.Errorf("before %s, after %s, its snapshot %s", before.Hash(), f.World().Hash(), after.Hash())
			}
			for _, snapshot := range []*inspect.World{before, after, before} {
				f.prints(f.Restore(snapshot), "<nil>")
				f.prints(f.World().Hash(), snapshot.Hash())
			}
			f.frame(25 * time.Millisecond)
			straight.frame(25 * time.Millisecond)
			f.prints(f.World().Hash(), straight.World().Hash())
			f.prints(f.typed.World().Spawn(), straight.typed.World().Spawn().String())
		})
	}
}

// Recordings hold hashes. If this one has to change, core.HashVersion has to rise with it.
func TestTheHashIsSettled(t *testing.T) {
	f := newFarm(t)
	f.frame(50 * time.Millisecond)
	f.prints(fmt.Sprint("version ", core.HashVersion, ": ", f.World().Hash()), "version 2: e51163b789e6c468")
}

func TestOnlyOwnSnapshotsCanBeRestored(t *testing.T) {
	f := newFarm(t)
	for _, foreign := range []*inspect.World{newFarm(t).World().Snapshot(nil), f.World()} {
		f.prints(f.Restore(foreign), "only a snapshot of the same App can be restored")
	}
}

func TestSnapshotsPayOnceForWhatTheyShare(t *testing.T) {
	const crowd = 10_000
	f := newFarm(t)
	for range crowd {
		f.typed.World().Spawn(Place{}, Harvest{})
	}
	first := f.World().Snapshot(nil)
	idle := f.World().Snapshot(first)
	f.frame(oneStep)
	moved := f.World().Snapshot(idle)

	whole, nothing, places := first.Retain(), idle.Retain(), moved.Retain()
	if whole/crowd != 16+8+8+12 || nothing > 2000 || places/crowd != 16 {
		t.Errorf("the snapshots take %d, %d and %d bytes", whole, nothing, places)
	}
	if freed := first.Release(); freed > 2000 || freed+moved.Release()+idle.Release() != whole+nothing+places {
		t.Error("releasing does not undo retaining")
	}
	f.prints(f.World().Retain(), "0")
}

func TestDiff(t *testing.T) {
	f := newFarm(t)
	w := f.typed.World()
	doomed := w.Spawn(Place{})
	before := f.World().Snapshot(nil)
	ecs.Get[Basket](w, f.egg).Weights[1] = 61
	ecs.Set(w, f.hen, Place{1, 5})
	ecs.Remove[Hunger](w, f.hen)
	w.Despawn(doomed)
	w.Spawn(Hunger{1})
	ecs.Resource[Harvest](w).Eggs = 12

	var changes []string
	for change := range inspect.Diff(before, f.World()) {
		kind := [...]string{"changed", "inserted", "removed", "spawned", "despawned"}[change.Kind]
		changes = append(changes, fmt.Sprintln(kind, f.World().Spell(change.Path), change.Old, change.New))
	}
	f.prints(changes, `[changed Hen.Place.y 2 5
 removed Hen.Hunger {level: 3} null
 changed entity("2v1").Basket.weights[1] 60 61
 spawned entity("3v2") null null
 inserted entity("3v2").Hunger null {level: 1}
 despawned entity("3v1") null null
 changed Harvest.eggs 0 12
]`)
	for stop := range changes {
		for range inspect.Diff(before, f.World()) {
			if stop--; stop < 0 {
				break
			}
		}
	}
}

func TestDiffAcrossApps(t *testing.T) {
	one, other := newFarm(t), newFarm(t)
	one.frame(oneStep)
	other.frame(oneStep)
	ecs.Set(other.typed.World(), other.hen, Hunger{4})
	var changes []inspect.Change
	for change := range inspect.Diff(one.World(), other.World()) {
		changes = append(changes, change)
	}
	one.prints(changes, "[{0 {1v1 Hunger [level]} 3 4}]")
}
