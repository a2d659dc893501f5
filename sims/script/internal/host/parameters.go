package host

import (
	"github.com/dop251/goja"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
)

// A parameter is something that a system can ask for. It declares itself to the
// system, and returns the function that gives the argument for each turn.
type parameter interface {
	bind(*system) func() goja.Value
}

type binder func(*system) func() goja.Value

func (b binder) bind(s *system) func() goja.Value { return b(s) }

// constant is for an argument that is the same object in every turn.
func constant(argument goja.Value) func() goja.Value { return func() goja.Value { return argument } }

func (h *host) exportParameters() {
	of := func(name string, want kind, bind func(*system, *definition) func() goja.Value) {
		h.exportFunctions(map[string]native{name: func(call goja.FunctionCall) goja.Value {
			d := h.definition(call.Argument(0), want, name)
			return wrap[parameter](h, binder(func(s *system) func() goja.Value { return bind(s, d) }), nil)
		}})
	}
	of("Res", aResource, h.bindRes)
	of("ResMut", aResource, h.bindResMut)
	of("EventWriter", anEvent, h.bindWriter)
	of("EventReader", anEvent, h.bindReader)
	of("Removed", aComponent, h.bindRemoved)
	h.exportQueries()
	h.exportCommands()
	h.exportWorld()
}

func (h *host) bindRes(s *system, d *definition) func() goja.Value {
	if d.provide != nil {
		return d.provide(s)
	}
	s.guest.Uses(d.typ, false)
	return func() goja.Value {
		h.compareAfterTurn(d)
		return h.hand(0, d, false)
	}
}

func (h *host) bindResMut(s *system, d *definition) func() goja.Value {
	get := func() goja.Value { return h.hand(0, d, true) }
	if d.provide != nil {
		get = d.provide(s)
	} else {
		s.guest.Uses(d.typ, true)
	}
	return constant(h.object(map[string]native{
		"get": func(goja.FunctionCall) goja.Value { return get() },
		"set": func(call goja.FunctionCall) goja.Value {
			h.setResource(d, call.Argument(0))
			return nil
		},
		"modify": func(call goja.FunctionCall) goja.Value {
			change, value := h.callback(call.Argument(0), "modify"), get()
			// A primitive cannot be changed in place, so there the result is the new value.
			result := change(value)
			if _, inPlace := value.(*goja.Object); !inPlace && !goja.IsUndefined(result) {
				h.setResource(d, result)
			}
			return nil
		},
	}))
}

// resourceCell returns the cell that replaces a resource with v.
func (h *host) resourceCell(d *definition, v goja.Value) inspect.Cell {
	if d.provide != nil {
		throw("%s cannot be replaced: only the engine changes it", d.name)
	}
	if current := h.liveIn(h.engine.Cell(0, d.typ), d); current.js == v {
		current.stray.settle()
		current.writableIn = h.turn.number
		return inspect.Cell{Live: current}
	}
	settle(v)
	return h.keep(d, v)
}

func (h *host) setResource(d *definition, v goja.Value) {
	next := h.resourceCell(d, v)
	*h.engine.Cell(0, d.typ) = next
}

// mostEvents is the number of events that one turn may send.
const mostEvents = 1_000_000

func (h *host) bindWriter(s *system, d *definition) func() goja.Value {
	send := s.guest.Writer(d.typ)
	return constant(h.object(map[string]native{"send": func(call goja.FunctionCall) goja.Value {
		if h.turn.events++; h.turn.events > mostEvents {
			h.guard.stop("one run sent %d events, which is the limit. Does a loop never end?", mostEvents)
			return nil
		}
		send(h.keep(d, call.Argument(0)))
		return nil
	}}))
}

func (h *host) bindReader(s *system, d *definition) func() goja.Value {
	read := s.guest.Reader(d.typ)
	return h.sequence(func() int { return len(read()) }, func() []any {
		cells := read()
		events := make([]any, len(cells))
		for i := range cells {
			events[i] = h.liveIn(&cells[i], d).js
		}
		return events
	})
}

func (h *host) bindRemoved(s *system, d *definition) func() goja.Value {
	read := s.guest.Removed(d.typ)
	return h.sequence(func() int { return len(read()) }, func() (ids []any) {
		for _, e := range read() {
			ids = append(ids, h.id(e))
		}
		return ids
	})
}

// sequence returns an argument that lists events or entities.
func (h *host) sequence(count func() int, items func() []any) func() goja.Value {
	object := h.object(map[string]native{
		"count":   func(goja.FunctionCall) goja.Value { return h.vm.ToValue(count()) },
		"isEmpty": func(goja.FunctionCall) goja.Value { return h.vm.ToValue(count() == 0) },
		"toArray": func(goja.FunctionCall) goja.Value { return h.vm.NewArray(items()...) },
		"forEach": func(call goja.FunctionCall) goja.Value {
			visit := h.callback(call.Argument(0), "forEach")
			for _, item := range items() {
				visit(h.vm.ToValue(item))
			}
			return nil
		},
	})
	h.makeIterable(object, func(goja.FunctionCall) goja.Value {
		list := h.vm.NewArray(items()...)
		values, _ := goja.AssertFunction(list.GetSymbol(goja.SymIterator))
		return must(values(list))
	})
	return constant(object)
}

func (h *host) makeIterable(object *goja.Object, iterate native) {
	check(object.DefineDataPropertySymbol(goja.SymIterator, h.function(iterate), goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_FALSE))
}
