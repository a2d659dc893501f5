package host

import (
	"slices"

	"github.com/dop251/goja"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/declare"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
)

// observers is addObserver, what an observer can wait for, and the parameter Trigger.
type observers struct {
	*common
	systems *systems
}

func (ob *observers) export(m *module) {
	occasion := func(function string, on declare.OccasionKind, want kind) native {
		return func(call goja.FunctionCall) goja.Value {
			d := ob.js.definition(call.Argument(0), want, function)
			return wrap(ob.js, declare.Occasion{Kind: on, Subject: d.name}, nil)
		}
	}
	m.addFunctions(methods{
		"OnAdd(component)":              occasion("OnAdd", declare.OnAdd, aComponent),
		"OnRemove(component)":           occasion("OnRemove", declare.OnRemove, aComponent),
		"On(event)":                     occasion("On", declare.OnEvent, anEvent),
		"addObserver(occasion, system)": ob.add,
		"Trigger(event)":                func(goja.FunctionCall) goja.Value { return ob.js.parameter(ob.bindTrigger) },
	})
}

func (ob *observers) add(call goja.FunctionCall) goja.Value {
	on, ok := unwrap[declare.Occasion](call.Argument(0))
	switch {
	case !ok:
		throw("addObserver needs OnAdd(Component), OnRemove(Component) or On(Event) first, not %s", ob.js.show(call.Argument(0)))
	case on.Kind == declare.OnEnter || on.Kind == declare.OnExit:
		throw("addObserver does not take OnEnter or OnExit, which are schedules. Use addSystemToSchedule")
	}
	if ob.systems.add("addObserver", timing{on: on}, call.Argument(1)).about.Async {
		throw("an observer runs inside the operation that causes it, so it cannot be async. Send an event to a system that can wait")
	}
	return nil
}

func (ob *observers) bindTrigger(s *system) argument {
	if !s.isObserver() {
		throw("only an observer has a Trigger. Add this system with addObserver, as in addObserver(OnAdd(Burning), system)")
	}
	s.guest.Trigger()
	prototype := ob.js.object(methods{"stop()": func(goja.FunctionCall) goja.Value {
		if ob.turn.system != s {
			throw("stop comes too late: the observer of this trigger has returned")
		}
		ob.engine.StopTrigger()
		return nil
	}})
	event := &definition{kind: anEvent, name: s.timing.on.Subject}
	return func() goja.Value {
		entity, origin, cell := ob.engine.Trigger()
		data := goja.Undefined()
		if cell != nil {
			data = ob.store.liveOf(cell, event).js
		}
		trigger := ob.js.vm.NewObject()
		check(trigger.Set("entity", ob.js.id(entity)))
		check(trigger.Set("origin", ob.js.id(origin)))
		check(trigger.Set("event", data))
		check(trigger.SetPrototype(prototype))
		return trigger
	}
}

func (s *system) isObserver() bool {
	kind := s.timing.on.Kind
	return kind == declare.OnAdd || kind == declare.OnRemove || kind == declare.OnEvent
}

// hooks is world.onSpawn and world.onDespawn. The engine keeps hooks outside the world,
// so a keyframe is of use only until the next one comes or goes.
type hooks struct {
	*common
	runner *runner

	listeners []*listener
	// changes counts the hooks that have come and gone.
	changes int
}

type listener struct {
	function goja.Value
	at       trace.Source
}

// maxListeners ends a system that subscribes again in every frame.
const maxListeners = 1000

// add adds a listener, and returns the function that removes it.
func (hs *hooks) add(kind declare.OccasionKind, function goja.Value, method string) goja.Value {
	body := hs.js.callable(function, method)
	if len(hs.listeners) == maxListeners {
		throw("the world has %d listeners, which is the limit. Call %s once, in Startup", maxListeners, method)
	}
	l := &listener{function, hs.js.here()}
	remove := hs.engine.Hook(kind, l.at, func(e ecs.Entity) error {
		return hs.runner.runSystem(hs.runner.ctx, nil, func() (goja.Value, error) { return body(goja.Undefined(), hs.js.id(e)) })
	})
	hs.listeners = append(hs.listeners, l)
	hs.changes++
	return hs.js.function(func(goja.FunctionCall) goja.Value {
		if at := slices.Index(hs.listeners, l); at >= 0 {
			remove()
			hs.listeners = slices.Delete(hs.listeners, at, at+1)
			hs.changes++
		}
		return nil
	})
}
