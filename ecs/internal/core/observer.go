package core

import (
	"errors"
	"fmt"
	"slices"
	"unsafe"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/declare"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/storage"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
)

// An observer is a system that takes no turn. It runs inside the operation that sets it
// off: a spawn, an insert, a remove, a despawn or a trigger. This file says which
// observers an operation runs, and cascade.go runs them and applies their commands.

// A Trigger is what the running observer was set off by.
type Trigger struct {
	// Entity is where the trigger is now, and Origin where it began. They differ once it has bubbled.
	Entity, Origin Entity
	// The event is kept as a row, because its column moves when observers add to it.
	events *storage.Column
	row    int
}

// Event returns the event's cell, which is good until the next command. There must be an event.
func (t Trigger) Event() unsafe.Pointer { return t.events.At(t.row) }

// DynamicEvent is Event, but nil unless there is an event whose type was defined at run time.
func (t Trigger) DynamicEvent() *value.Dynamic {
	if t.events == nil || !t.events.Type.IsDynamic() {
		return nil
	}
	return (*value.Dynamic)(t.Event())
}

// AddObserver makes a system that has been added the observer of an occasion: OnAdd or
// OnRemove of a component, or OnEvent.
func (a *App) AddObserver(s *System, kind declare.OccasionKind, t *storage.Type) error {
	switch {
	case s.observed != nil:
		return fmt.Errorf("an observer has one occasion, and this one already has %s. Add a second observer", s.On)
	case len(s.Constraints) > 0 || s.Set != "":
		return errors.New("an observer takes no runAfter, runBefore or set: observers of one change run in the order added")
	case t == a.world.builtin.children:
		return fmt.Errorf("%s cannot be observed, because it only mirrors Parent. Observe Parent instead", t)
	}
	s.On, s.observed = declare.Occasion{Kind: kind, Subject: t.Name}, t
	a.observers[kind] = append(a.observers[kind], s)
	a.cascade.enabled = true
	return nil
}

// AddHook adds an observer of every spawn (OnSpawn) or despawn (OnDespawn), and returns
// the function that takes it away. Unlike a system, a hook can come and go at any time,
// because the world keeps no state for it.
func (a *App) AddHook(hook *System) (remove func()) {
	kind := hook.On.Kind
	hook.Index, hook.Schedule, hook.Label = noIndex, Observer, hook.On.String()
	// The list is replaced and never changed, since the hooks in it may be running.
	a.observers[kind] = append(slices.Clip(a.observers[kind]), hook)
	a.cascade.enabled = true
	return func() {
		a.observers[kind] = slices.DeleteFunc(slices.Clone(a.observers[kind]), func(other *System) bool { return other == hook })
	}
}

// HasObservers reports whether any observer or hook has been added.
func (a *App) HasObservers() bool { return a.cascade.enabled }

// announcesChanges reports whether an observer or the listener may want to hear of a change.
func (a *App) announcesChanges() bool { return a.cascade.enabled || a.notes.activity }

// observes reports whether anyone observes a component that is in one layout and not in the other.
func (a *App) observes(kind declare.OccasionKind, with, without *storage.Layout) bool {
	return slices.ContainsFunc(a.observers[kind], func(s *System) bool { return with.Has(s.observed) && !without.Has(s.observed) })
}

// runObservers runs, in the order added, the observers of each component that is in one
// layout and not in the other, if the entity still has it. note is the id of the change's note.
func (a *App) runObservers(kind declare.OccasionKind, e Entity, with, without *storage.Layout, note int) {
	for _, s := range a.observers[kind] {
		if with.Has(s.observed) && !without.Has(s.observed) && a.world.layoutOf(e).Has(s.observed) {
			a.runObserver(s, Trigger{Entity: e, Origin: e}, note)
		}
	}
}

func (a *App) runHooks(kind declare.OccasionKind, e Entity, note int) {
	for _, hook := range a.observers[kind] {
		a.runObserver(hook, Trigger{Entity: e, Origin: e}, note)
	}
}

// Trigger runs the observers of the event in one row of a column. The entity may be
// zero. If the trigger bubbles, it goes on to each ancestor until an observer stops it.
func (w *World) Trigger(origin Entity, events *storage.Column, row int, bubbles bool) error {
	if origin != 0 && !w.Valid(origin) {
		return w.dead("trigger "+events.Type.Name+" on", origin)
	}
	a := w.app
	operation := a.beginOperation()
	note := a.noteTrigger(origin, events, row)
	a.cascade.stopped = false
	for e := origin; ; {
		for _, s := range a.observers[declare.OnEvent] {
			if s.observed == events.Type {
				a.runObserver(s, Trigger{e, origin, events, row}, note)
			}
		}
		e = w.Parent(e)
		if e == 0 || !bubbles || a.cascade.stopped {
			break
		}
	}
	a.endOperation(operation)
	return nil
}

func (a *App) noteTrigger(e Entity, events *storage.Column, row int) int {
	if !a.mayNote(trace.Triggered, true) {
		return 0
	}
	note := trace.Note{Kind: trace.Triggered, Entity: e, Subject: events.Type.Name, Value: a.world.eventValue(events, row)}
	if e != 0 {
		note.Text = a.world.Label(e)
	}
	return a.tellCause(note)
}

// Trigger returns what set the running observer off. It is zero outside observers.
func (a *App) Trigger() Trigger {
	if run := a.cascade.current(); run != nil {
		return run.trigger
	}
	return Trigger{}
}

// StopTrigger keeps the current trigger from bubbling any higher.
func (a *App) StopTrigger() { a.cascade.stopped = true }
