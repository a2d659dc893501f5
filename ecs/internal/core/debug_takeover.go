package core

import (
	"fmt"
	"slices"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/storage"
)

// TakeOver makes the App go on with the world of another, which ran other code:
// the same entities, values and clock, wherever they fit the App's types. It returns
// a sentence for each thing that does not. No observer is told of any of it.
//
// The old App must stand at the end of a frame, and is not changed. This one must have
// started and run nothing. After an error, which names what cannot be carried, it is of no use.
func (a *App) TakeOver(old *App) (misfits []string, err error) {
	t := takeover{world: a.world, old: old.world, types: map[*storage.Type]*storage.Type{}, systems: map[*System]*System{}}
	if len(a.runtimes) == 1 && len(old.runtimes) == 1 {
		t.handover = a.runtimes[0].Succeed(old.runtimes[0])
	}
	t.takeProgress()
	t.takeOrder()
	t.takeEntities()
	t.takeLinks()
	t.takeResources()
	t.takeEvents()
	t.takeRemovals()
	t.takeGizmos()
	a.world.Backdrop().EntityFields = t.old.Backdrop().EntityFields // They are kept by entity id, and the old ids stay.
	err = t.finishScript()
	return t.misfits, err
}

type takeover struct {
	world, old *World
	// types holds the new type for each old one that has been met, or nil if there is none.
	types map[*storage.Type]*storage.Type
	// systems holds the new system for each old one that has one.
	systems map[*System]*System
	// handover is nil unless both Apps run a script. unfitted lists its cells whose defaults have changed.
	handover Handover
	unfitted []unfittedCell
	misfits  []string
}

func (t *takeover) misfit(format string, args ...any) {
	if sentence := fmt.Sprintf(format, args...); !slices.Contains(t.misfits, sentence) {
		t.misfits = append(t.misfits, sentence)
	}
}

// counterpart is find, but also reports a misfit if the type is gone.
func (t *takeover) counterpart(old *storage.Type) *storage.Type {
	found := t.find(old)
	if found == nil && old.Kind != storage.Local {
		t.misfit("the %s %s is gone", old.Kind, old)
	}
	return found
}

// find returns the new code's type of the same name, or nil.
func (t *takeover) find(old *storage.Type) *storage.Type {
	found, met := t.types[old]
	if met {
		return found
	}
	switch found = t.world.types.Exact(old.Kind, old.Name); {
	case found != nil:
	case t.old.types.Registered(old.Kind, old.Type) == old: // A script has Go's types only from when it first uses them.
		found, _ = t.world.Register(old.Kind, old.Type)
	case old.Open: // A prefab brings its types when it is first used.
		if found, _ = t.world.types.Define(old.Kind, old.Name, old.Defaults()); found != nil {
			found.Open, found.EntityFields, found.Transient = true, old.EntityFields, old.Transient
		}
	}
	if found != nil && found.Type != old.Type {
		found = nil
	}
	t.types[old] = found
	return found
}

// takeEntities makes the empty tables and the staging tables too, because queries visit tables in order.
func (t *takeover) takeEntities() {
	store := &t.world.store
	store.TakeIDs(&t.old.store)
	for _, from := range t.old.store.Tables {
		var types []*storage.Type
		for _, component := range from.Types {
			if found := t.find(component); found != nil {
				types = append(types, found)
			}
		}
		to := store.TableOf(types)
		if from.IsStaging() {
			store.AddStaging(to)
		}
		for oldRow, e := range from.Entities {
			row := store.Place(e, to, 0)
			for _, old := range from.Columns {
				if found := t.counterpart(old.Type); found != nil {
					t.takeCell(to.Column(found), row, old, oldRow, nil)
				}
			}
		}
	}
}

func (t *takeover) takeLinks() {
	// Dependants go in the order linked, across all relations, so that order has to stay.
	for link := range t.world.store.RemakeLinks(&t.old.store) {
		relation := t.counterpart(link.Relation)
		if relation != nil && t.world.Relate(link.Source, relation, link.Target) != nil {
			t.misfit("the links of %s that close a cycle are gone", link.Relation)
		}
	}
}

func (t *takeover) takeResources() {
	for _, from := range t.old.Resources() {
		found := t.counterpart(from.Type)
		if found == nil {
			continue
		}
		if state := t.world.StateOf(found); state != nil {
			t.takeState(state, t.old.StateOf(from.Type))
			continue
		}
		to := t.world.NeedResource(found)
		t.takeCell(to, 0, from, 0, to.Live(0))
	}
}

func (t *takeover) takeState(state, former *State) {
	now, old, change := t.world.StateValue(state), t.old.StateValue(former), t.old.stateChange(former)
	*t.world.stateChange(state) = stateChange{nextBy: t.newIndex(change.nextBy), targetBy: t.newIndex(change.targetBy)}
	*now = StateValue{Current: old.Current}
	if !slices.Contains(state.Values, old.Current) {
		t.misfit("the state %s has no value %q any more, and is %q again", state.Type, old.Current, state.Values[0])
		now.Current = state.Values[0]
	}
	if slices.Contains(state.Values, old.Next) && old.Next != now.Current {
		now.Next = old.Next
	}
}

// takeEvents takes the events that have been sent, and can still be read.
func (t *takeover) takeEvents() {
	for _, former := range t.old.app.channels {
		if found := t.find(former.Type); found != nil {
			channel := t.world.app.channel(found)
			t.takeBuffer(channel.sent, former.sent)
			t.takeBuffer(channel.readable, former.readable)
			t.takeBuffer(channel.waiting, former.waiting)
			t.takeBuffer(channel.step, former.step)
		}
	}
}

func (t *takeover) takeBuffer(to, from eventBuffer) {
	to.clear()
	for row, id := range storage.Cells[eventID](from.ids) {
		id.sender = t.newIndex(id.sender)
		*(*eventID)(to.ids.Push()) = id
		to.events.Push()
		t.takeCell(to.events, row, from.events, row, nil)
	}
}

// takeRemovals takes the removals that some system has not read yet.
func (t *takeover) takeRemovals() {
	for _, log := range t.world.app.removals {
		if log == nil {
			continue
		}
		log.removals.Truncate(0)
		for _, former := range t.old.app.removals {
			if former != nil && t.find(former.component) == log.component {
				log.removals.Append(former.removals)
			}
		}
	}
}

func (t *takeover) takeGizmos() {
	to, from := t.world.Resource(t.world.builtin.gizmos), t.old.Resource(t.old.builtin.gizmos)
	if to == nil {
		return
	}
	to.Truncate(0)
	for row := 0; from != nil && row < from.Len(); row++ {
		to.Type.Copy(to.Push(), from.At(row))
	}
}
