package core

import (
	"fmt"
	"slices"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/storage"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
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
	err = t.finishScript()
	return t.misfits, err
}

// A Handover takes a script's state from one runtime to another.
type Handover interface {
	// Cell returns what is to hold the data of an old cell, or nil if the new script does not
	// know its type. present is what the new cell has now, or nil. The data arrives in Finish.
	Cell(old, present value.Live) value.Live
	// Finish carries all cells and variables over together, so that what they share stays shared.
	Finish() (misfits []string, err error)
	// Refit gives a cell the fields that its type's defaults have gained, and removes those that they have lost.
	Refit(cell value.Live, fitted value.Value)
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

type unfittedCell struct {
	data     value.Live
	from, to *storage.Type
}

func (t *takeover) misfit(format string, args ...any) {
	if sentence := fmt.Sprintf(format, args...); !slices.Contains(t.misfits, sentence) {
		t.misfits = append(t.misfits, sentence)
	}
}

// takeProgress keeps the old list of turns, since the frame that has ended was the old code's.
func (t *takeover) takeProgress() {
	w := t.world
	w.progress, w.turns = t.old.progress, t.old.turns
	for _, s := range w.builtin.systems {
		// Starting at the current tick keeps Added from matching every entity in a new system's first run.
		w.systems[s.Index] = SystemState{LastRun: w.progress.Tick, Disabled: s.StartsDisabled}
	}
	for _, former := range t.old.builtin.systems {
		s := w.FindSystem(t.old.IdentifySystem(former.Label))
		if s != nil {
			t.systems[former] = s
			state := t.old.systems[former.Index]
			if state.Disabled == former.StartsDisabled {
				state.Disabled = s.StartsDisabled
			}
			if state.SkippedBy > len(s.Conditions) {
				state.SkippedBy = 0
			}
			w.systems[s.Index] = state
		} else if t.old.systems[former.Index].Disabled != former.StartsDisabled {
			t.misfit("no system is surely %s, which was switched by hand", former.Label)
		}
		t.pairLocals(former, s)
	}
}

// takeOrder keeps the order of the systems if that was changed by hand.
func (t *takeover) takeOrder() {
	former := t.old.nextOrder.Systems
	if slices.Equal(t.old.app.declared.Systems, former) {
		return
	}
	// Each group's systems that are still there fill their places in the old order.
	moved, waiting := map[*System]bool{}, map[Group][]*System{}
	for _, old := range former {
		if s := t.systems[old]; s != nil {
			moved[s], waiting[s.Group()] = true, append(waiting[s.Group()], s)
		}
	}
	systems := slices.Clone(t.world.nextOrder.Systems)
	for i, s := range systems {
		if moved[s] {
			systems[i], waiting[s.Group()] = waiting[s.Group()][0], waiting[s.Group()][1:]
		}
	}
	t.world.order = newOrder(systems)
	t.world.nextOrder = t.world.order
}

// pairLocals matches the Locals of an old system with those of its new self, s, which may be nil.
// Their names cannot be used, because they hold a label that changes when the code moves.
func (t *takeover) pairLocals(former, s *System) {
	locals := localsOf(s)
	for i, old := range localsOf(former) {
		t.types[old] = nil
		if i < len(locals) && locals[i].Type == old.Type {
			t.types[old] = locals[i]
		} else {
			t.misfit("a Local of %s is gone", former.Label)
		}
	}
}

func localsOf(s *System) (locals []*storage.Type) {
	for i := 0; s != nil && i < len(s.Params); i++ {
		if t := s.Params[i].Type; t != nil && t.Kind == storage.Local {
			locals = append(locals, t)
		}
	}
	return locals
}

// counterpart is find, but takes a type that is gone for a misfit.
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

// takeEntities makes the empty tables too, since the order of the tables is that of every query.
func (t *takeover) takeEntities() {
	store := &t.world.store
	store.TakeIDs(&t.old.store)
	for _, from := range t.old.store.Tables {
		if from.IsStaging() {
			continue
		}
		var types []*storage.Type
		for _, component := range from.Types {
			if found := t.find(component); found != nil {
				types = append(types, found)
			}
		}
		to := store.TableOf(types)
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

// takeCell copies one value. present is what the new script has in that cell already, or nil.
func (t *takeover) takeCell(to *storage.Column, row int, from *storage.Column, oldRow int, present value.Live) {
	if len(to.Ticks) > 0 && len(from.Ticks) > 0 {
		to.Ticks[row] = from.Ticks[oldRow]
	}
	if !to.Type.IsDynamic() {
		to.Type.Copy(to.At(row), from.At(oldRow))
		return
	}
	cell := &storage.Cells[value.Dynamic](to)[row]
	*cell = value.Dynamic{}
	if old := from.Live(oldRow); old != nil && t.handover != nil {
		cell.Live = t.handover.Cell(old, present)
	}
	if was, now := from.Type.Defaults(), to.Type.Defaults(); cell.Live == nil {
		cell.Plain = t.fit(from.Type.Read(from.At(oldRow)), was, now, to.Type.Name)
	} else if !was.Equal(now) {
		t.unfitted = append(t.unfitted, unfittedCell{cell.Live, from.Type, to.Type})
	}
}

func (t *takeover) finishScript() error {
	if t.handover == nil {
		return nil
	}
	misfits, err := t.handover.Finish()
	if err != nil {
		return err
	}
	for _, sentence := range misfits {
		t.misfit("%s", sentence)
	}
	for _, cell := range t.unfitted {
		t.handover.Refit(cell.data, t.fit(cell.data.Value(), cell.from.Defaults(), cell.to.Defaults(), cell.to.Name))
	}
	return nil
}

// fit gives a value the fields that its type's defaults have gained, and removes those that
// they have lost. was and now are the old and new defaults. A field whose default is now
// of another kind is reset to it.
func (t *takeover) fit(data, was, now value.Value, path string) value.Value {
	switch {
	case was.Kind() != now.Kind() && was.Kind() != value.Null && now.Kind() != value.Null:
		t.misfit("%s was %s and is now %s, so it has its default again", path, was.Kind(), now.Kind())
		return now
	case data.Kind() != value.Object || was.Kind() != value.Object || now.Kind() != value.Object || was.Equal(now):
		return data
	}
	var names []string
	var items []value.Value
	for name, item := range data.All() {
		oldDefault, wasDeclared := was.Field(name)
		newDefault, isDeclared := now.Field(name)
		if wasDeclared && !isDeclared {
			t.misfit("the field %s.%s is gone", path, name)
			continue
		}
		names, items = append(names, name), append(items, t.fit(item, oldDefault, newDefault, path+"."+name))
	}
	for name, item := range now.All() {
		if _, wasDeclared := was.Field(name); !wasDeclared && !slices.Contains(names, name) {
			names, items = append(names, name), append(items, item)
		}
	}
	return value.OfObject(names, items).WithClass(data.Class())
}

func (t *takeover) takeLinks() {
	// Dependants go in the order linked, across all relations, so that order has to stay.
	for _, link := range t.old.store.EveryLink() {
		relation := t.counterpart(link.Relation)
		if relation != nil && t.world.Relate(link.Source, relation, link.Target) != nil {
			t.misfit("the links of %s that close a cycle are gone", link.Relation)
		}
	}
}

func (t *takeover) takeResources() {
	for _, from := range t.old.columns {
		if kind := from.Type.Kind; kind != storage.Resource && kind != storage.Local {
			continue
		}
		found := t.counterpart(from.Type)
		if found == nil {
			continue
		}
		if state := t.world.StateOf(found); state != nil {
			t.takeState(state, storage.Cells[StateValue](from)[0])
			continue
		}
		to := t.world.NeedResource(found)
		t.takeCell(to, 0, from, 0, to.Live(0))
	}
}

func (t *takeover) takeState(state *State, old StateValue) {
	now := t.world.StateValue(state)
	*now = StateValue{Current: old.Current}
	if !slices.Contains(state.Values, old.Current) {
		t.misfit("the state %s has no value %q any more, and is %q again", state.Type, old.Current, state.Values[0])
		now.Current = state.Values[0]
	}
	if slices.Contains(state.Values, old.Next) && old.Next != now.Current {
		now.Next = old.Next
	}
}

// takeEvents takes the events that are on their way.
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
		if id.sender != noIndex { // the new code numbers its systems anew
			id.sender = indexOf(t.systems[t.old.builtin.systems[id.sender]])
		}
		*(*eventID)(to.ids.Push()) = id
		to.events.Push()
		t.takeCell(to.events, row, from.events, row, nil)
	}
}

func (b eventBuffer) clear() {
	b.events.Truncate(0)
	b.ids.Truncate(0)
}

// takeRemovals takes those that a system has yet to be told of.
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
