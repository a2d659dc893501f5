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
// Both worlds must be at the end of a frame. The App has run its own Startup, so that
// its systems have set up whatever they keep outside the world.
func (a *App) TakeOver(old *World) (misfits []string) {
	a.tookOver = true
	t := takeover{world: a.world, old: old, types: map[*storage.Type]*storage.Type{}}
	t.rememberLiveCells()
	t.takeProgress()
	t.takeEntities()
	t.takeLinks()
	t.takeResources()
	t.takeVariables()
	t.takeEvents()
	t.takeGizmos()
	a.world.Backdrop().EntityFields = old.Backdrop().EntityFields // They go by the old ids.
	return t.misfits
}

// TookOver reports whether the App goes on with the world of another.
func (a *App) TookOver() bool { return a.tookOver }

type takeover struct {
	world, old *World
	// types holds the new type for each old one that has been met, or nil if there is none.
	types map[*storage.Type]*storage.Type
	// live holds the script objects that the new Startup has made. One that is
	// given the old values keeps its class, which plain data would lack.
	live    map[cellKey]value.Live
	misfits []string
}

type cellKey struct {
	entity    Entity
	component *storage.Type
}

func (t *takeover) misfit(format string, args ...any) {
	if sentence := fmt.Sprintf(format, args...); !slices.Contains(t.misfits, sentence) {
		t.misfits = append(t.misfits, sentence)
	}
}

func (t *takeover) rememberLiveCells() {
	t.live = map[cellKey]value.Live{}
	for _, table := range t.world.store.Tables {
		for _, column := range table.Columns {
			if !column.Type.IsDynamic() {
				continue
			}
			for row, cell := range storage.Cells[value.Dynamic](column) {
				// The new Startup may have given this id to a different entity, whose objects must not be reused.
				if e := table.Entities[row]; t.world.Name(e) == t.old.Name(e) {
					t.live[cellKey{e, column.Type}] = cell.Live
				}
			}
		}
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
			was, now := t.old.systems[former.Index], &w.systems[s.Index]
			now.LastRun, now.Outcome = was.LastRun, was.Outcome
			if was.Disabled != former.StartsDisabled {
				now.Disabled = was.Disabled
			}
		} else if t.old.systems[former.Index].Disabled != former.StartsDisabled {
			t.misfit("no system is surely %s, which was switched by hand", former.Label)
		}
		t.pairLocals(former, s)
	}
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

// counterpart returns the new code's type of the same name, or nil.
func (t *takeover) counterpart(old *storage.Type) *storage.Type {
	found, met := t.types[old]
	if met {
		return found
	}
	found = t.world.types.Exact(old.Kind, old.Name)
	// A script has Go's types only from when it first uses them.
	if found == nil && t.old.types.Registered(old.Kind, old.Type) == old {
		found, _ = t.world.Register(old.Kind, old.Type)
	}
	if found != nil && found.Type != old.Type {
		found = nil
	}
	if found == nil {
		t.misfit("the %s %s is gone", old.Kind, old)
	}
	t.types[old] = found
	return found
}

func (t *takeover) takeEntities() {
	store := &t.world.store
	store.TakeIDs(&t.old.store)
	for _, from := range t.old.store.Tables {
		if from.Len() == 0 {
			continue
		}
		to := store.Tables[0]
		for _, component := range from.Types {
			if found := t.counterpart(component); found != nil {
				to = store.Toggle(to, found)
			}
		}
		for oldRow, e := range from.Entities {
			row := store.Place(e, to, 0)
			for _, old := range from.Columns {
				if found := t.counterpart(old.Type); found != nil {
					t.takeCell(to.Column(found), row, old, oldRow, t.live[cellKey{e, found}])
				}
			}
		}
	}
}

// takeCell copies one value. live, if there is one, is the script's object that is to hold it.
func (t *takeover) takeCell(to *storage.Column, row int, from *storage.Column, oldRow int, live value.Live) {
	if len(to.Ticks) > 0 && len(from.Ticks) > 0 {
		to.Ticks[row] = from.Ticks[oldRow]
	}
	if !to.Type.IsDynamic() {
		to.Type.Copy(to.At(row), from.At(oldRow))
		return
	}
	data := t.fit(from.Type.Read(from.At(oldRow)), from.Type.Defaults(), to.Type.Defaults(), to.Type.Name)
	cell := &storage.Cells[value.Dynamic](to)[row]
	*cell = value.Dynamic{Plain: data}
	if live != nil {
		live.Assign(data)
		*cell = value.Dynamic{Live: live}
	} else if hasPlaceholder(data) && !hasPlaceholder(to.Type.Defaults()) {
		t.misfit("a %s held something that is no data, such as a function, and has lost it", to.Type)
	}
}

func hasPlaceholder(v value.Value) bool {
	for _, item := range v.All() {
		if hasPlaceholder(item) {
			return true
		}
	}
	return v.Origin() == value.Placeholder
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
	return value.OfObject(names, items)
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
		var live value.Live
		if found.IsDynamic() {
			live = storage.Cells[value.Dynamic](to)[0].Live
		}
		t.takeCell(to, 0, from, 0, live)
	}
}

// takeVariables copies the module variables that the run has changed. The others are
// settings, and keep the values that the new source gives them.
func (t *takeover) takeVariables() {
	for _, old := range t.old.Variables() {
		data, found := t.old.Resource(old.Type).Value(0), t.world.types.Exact(storage.Variable, old.Type.Name)
		if found == nil || data.Equal(old.initial) {
			continue
		}
		live := storage.Cells[value.Dynamic](t.world.Resource(found))[0].Live
		initial := t.world.Variables()[slices.IndexFunc(t.world.Variables(), func(v Variable) bool { return v.Type == found })].initial
		if hasPlaceholder(data) && !hasPlaceholder(live.Value()) {
			t.misfit("the variable %s held something that is no data, such as a function, and starts again", found)
			continue
		}
		live.Assign(t.fit(data, old.initial, initial, found.Name))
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

// takeEvents replaces what the new Startup has sent and removed by the events that were on their way.
func (t *takeover) takeEvents() {
	a := t.world.app
	for _, log := range a.removals {
		if log != nil {
			log.removals.Truncate(0)
		}
	}
	for _, channel := range a.channels {
		channel.sent.clear()
		for _, former := range t.old.app.channels {
			if former.Type.Name == channel.Type.Name && former.Type.Type == channel.Type.Type {
				t.takeBuffer(channel.sent, former.sent)
				t.takeBuffer(channel.waiting, former.waiting)
			}
		}
	}
}

func (t *takeover) takeBuffer(to, from eventBuffer) {
	for row, id := range storage.Cells[eventID](from.ids) {
		id.sender = noIndex // the new code numbers its systems anew
		*(*eventID)(to.ids.Push()) = id
		to.events.Push()
		t.takeCell(to.events, row, from.events, row, nil)
	}
}

func (b eventBuffer) clear() {
	b.events.Truncate(0)
	b.ids.Truncate(0)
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
