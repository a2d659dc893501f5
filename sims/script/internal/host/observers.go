package host

import (
	"github.com/dop251/goja"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
)

// observers is addObserver, what an observer can wait for, and the parameter Trigger.
type observers struct {
	js      *interpreter
	engine  *inspect.Host
	store   *store
	systems *systems
}

func (ob *observers) export(m *module) {
	occasion := func(function string, on inspect.OccasionKind, want kind) native {
		return func(call goja.FunctionCall) goja.Value {
			d := ob.js.definition(call.Argument(0), want, function)
			return wrap(ob.js, inspect.Occasion{Kind: on, Subject: d.name}, nil)
		}
	}
	m.addFunctions(methods{
		"OnAdd(component)":              occasion("OnAdd", inspect.OnAdd, aComponent),
		"OnRemove(component)":           occasion("OnRemove", inspect.OnRemove, aComponent),
		"On(event)":                     occasion("On", inspect.OnEvent, anEvent),
		"addObserver(occasion, system)": ob.add,
		"Trigger(event)":                func(goja.FunctionCall) goja.Value { return ob.js.parameter(ob.bindTrigger) },
	})
}

func (ob *observers) add(call goja.FunctionCall) goja.Value {
	on, ok := unwrap[inspect.Occasion](call.Argument(0))
	switch {
	case !ok:
		throw("addObserver needs OnAdd(Component), OnRemove(Component) or On(Event) first, not %s", ob.js.show(call.Argument(0)))
	case on.Kind == inspect.OnEnter || on.Kind == inspect.OnExit:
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
		if ob.store.turn.system != s {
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
	return kind == inspect.OnAdd || kind == inspect.OnRemove || kind == inspect.OnEvent
}
