package core

import (
	"slices"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/declare"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/entity"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/storage"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
)

// Despawn removes an entity with its descendants and its dependants. A dependant is
// linked to it by a relation that has DespawnWithTarget.
func (w *World) Despawn(e Entity) error {
	slot := w.store.Pool.Find(e)
	if slot == nil {
		return w.dead("despawn", e)
	}
	if err := w.prepareToMoveRows("despawn"); err != nil {
		return err
	}
	table := int(slot.Table)
	switch {
	case len(w.app.observers[declare.OnRemove])+len(w.app.observers[declare.OnDespawn]) > 0:
		w.despawnObserved(e)
	case len(w.store.Relations()) > 0 || w.builtin.parent.ColumnIn(table) != nil || w.builtin.children.ColumnIn(table) != nil:
		w.despawnFamily(e, true)
	default:
		w.despawnAlone(e, slot, true)
	}
	return nil
}

// despawnObserved tells the observers of everything that will go, and only then removes it all.
func (w *World) despawnObserved(root Entity) {
	app := w.app
	if app.commands.unannounced > 0 {
		app.commands.announceAmong(w.familyDepthFirst(nil, root))
	}
	if !w.Valid(root) {
		return
	}
	operation := app.beginOperation()
	var buffer [16]Entity // On the stack, so that a small family allocates nothing.
	for _, e := range w.familyDepthFirst(buffer[:0], root) {
		layout := w.layoutOf(e)
		note := app.noteChange(trace.Despawned, e, nil, len(app.observers[declare.OnDespawn]) > 0 || app.observes(declare.OnRemove, layout, nil))
		app.runObservers(declare.OnRemove, e, layout, nil, note)
		app.runHooks(declare.OnDespawn, e, note)
	}
	w.store.FlushStaged()
	w.despawnFamily(root, false)
	app.endOperation(operation)
}

// familyDepthFirst appends each entity that is despawned with root, once. The families of
// its children come first, then those of its dependants, and root comes last.
func (w *World) familyDepthFirst(family []Entity, root Entity) []Entity {
	if len(w.Children(root)) == 0 && len(w.store.Dependants(root)) == 0 {
		return append(family, root)
	}
	// A chain of entities can be too long for recursion, so the path is a slice.
	type visit struct {
		entity Entity
		left   []Entity
	}
	seen := map[Entity]bool{}
	enter := func(e Entity) visit {
		seen[e] = true
		return visit{e, slices.Concat(w.Children(e), w.store.Dependants(e))}
	}
	for path := []visit{enter(root)}; len(path) > 0; {
		top := &path[len(path)-1]
		if len(top.left) == 0 {
			family, path = append(family, top.entity), path[:len(path)-1]
			continue
		}
		next := top.left[0]
		top.left = top.left[1:]
		if !seen[next] && w.Valid(next) {
			path = append(path, enter(next))
		}
	}
	return family
}

// despawnFamily removes an entity and all that go with it. It goes breadth first.
// Recordings rely on that order, because it decides which ids are used again first.
func (w *World) despawnFamily(root Entity, withNotes bool) {
	var buffer [16]Entity // On the stack, so that a small family allocates nothing.
	for family := append(buffer[:0], root); len(family) > 0; family = family[1:] {
		e := family[0]
		if !w.Valid(e) {
			continue // Links have led to it twice.
		}
		w.leaveParent(e)
		family = append(family, w.Children(e)...)
		if len(w.store.Relations()) > 0 {
			family = append(family, w.store.Dependants(e)...)
			w.unlinkAll(e)
		}
		w.despawnAlone(e, w.store.Pool.At(e), withNotes)
	}
}

func (w *World) despawnAlone(e Entity, slot *entity.Slot, withNote bool) {
	w.recordDespawn(e, slot, withNote)
	w.store.Despawn(e)
}

// recordDespawn tells the readers of Removed, the listener and the despawn log of an entity that is about to go.
func (w *World) recordDespawn(e Entity, slot *entity.Slot, withNote bool) {
	app := w.app
	if len(app.removals) > 0 {
		for _, t := range w.store.Tables[slot.Table].Types {
			app.reportRemoval(e, t)
		}
	}
	if withNote && app.notes.activity {
		app.noteChange(trace.Despawned, e, nil, false)
	}
	if app.notes.activity {
		app.noteEffect(Effect{From: w.store.Tables[slot.Table].Layout})
	}
	entry := app.despawns.add()
	entry.entity, entry.name, entry.system, entry.frame = e, "", app.actor(), w.progress.Frame
	if names := w.builtin.name.ColumnIn(int(slot.Table)); names != nil {
		entry.name = storage.Cells[Name](names)[slot.Row].Value
	}
}
