package host

import (
	"math"
	"slices"

	"github.com/dop251/goja"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
)

// A term is one component of a query, with what has been wrapped around it.
type term struct {
	component           *definition
	mut, added, changed bool
}

// A query is what Query() returns. with and without make new ones.
type query struct {
	host               *host
	row, with, without []term
}

func (h *host) exportQueries() {
	mark := func(name string, apply func(*term)) native {
		return func(call goja.FunctionCall) goja.Value {
			t := h.term(call.Argument(0), name)
			apply(&t)
			return wrap(h, t, nil)
		}
	}
	filter := func(name string, list func(*query) *[]term) native {
		return func(call goja.FunctionCall) goja.Value {
			q := receiver[parameter](call).(query)
			*list(&q) = slices.Concat(*list(&q), h.terms(call, name))
			return wrap[parameter](h, q, h.queries)
		}
	}
	h.queries = h.object(map[string]native{
		"with":    filter("with", func(q *query) *[]term { return &q.with }),
		"without": filter("without", func(q *query) *[]term { return &q.without }),
	})
	h.exportFunctions(map[string]native{
		"Mut":     mark("Mut", func(t *term) { t.mut = true }),
		"Added":   mark("Added", func(t *term) { t.added = true }),
		"Changed": mark("Changed", func(t *term) { t.changed = true }),
		"Query": func(call goja.FunctionCall) goja.Value {
			return wrap[parameter](h, query{host: h, row: h.terms(call, "Query")}, h.queries)
		},
	})
	h.prepareRows()
}

func (h *host) term(v goja.Value, function string) term {
	if t, ok := unwrap[term](v); ok {
		return t
	}
	return term{component: h.definition(v, aComponent, function)}
}

func (h *host) terms(call goja.FunctionCall, function string) []term {
	terms := make([]term, len(call.Arguments))
	for i, argument := range call.Arguments {
		terms[i] = h.term(argument, function)
	}
	return terms
}

func (q query) terms() (terms inspect.Terms) {
	for i, t := range slices.Concat(q.row, q.with) {
		typ := t.component.typ
		switch inRow := i < len(q.row); {
		case inRow && t.mut:
			terms.Writes = append(terms.Writes, typ)
		case inRow:
			terms.Reads = append(terms.Reads, typ)
		default:
			terms.With = append(terms.With, typ)
		}
		if t.added {
			terms.Added = append(terms.Added, typ)
		}
		if t.changed {
			terms.Changed = append(terms.Changed, typ)
		}
	}
	for _, t := range q.without {
		if t.added || t.changed {
			throw("without takes components, not Added or Changed")
		}
		terms.Without = append(terms.Without, t.component.typ)
	}
	return terms
}

func (q query) bind(s *system) func() goja.Value {
	h, rows := q.host, must(s.guest.Query(q.terms()))
	each := func(visit func(ecs.Entity)) {
		next, stop := rows.Loop()
		defer stop()
		for e := next(); e != 0; e = next() {
			visit(e)
		}
	}
	object := h.object(map[string]native{
		"count":   func(goja.FunctionCall) goja.Value { return h.vm.ToValue(rows.Count(math.MaxInt)) },
		"isEmpty": func(goja.FunctionCall) goja.Value { return h.vm.ToValue(rows.Count(1) == 0) },
		"single": func(goja.FunctionCall) goja.Value {
			next, stop := rows.Loop()
			defer stop()
			if e := next(); e != 0 {
				return q.rowOf(e)
			}
			return goja.Null()
		},
		"toArray": func(goja.FunctionCall) goja.Value {
			var all []any
			each(func(e ecs.Entity) { all = append(all, q.rowOf(e)) })
			return h.vm.NewArray(all...)
		},
		"forEach": func(call goja.FunctionCall) goja.Value {
			visit := h.callback(call.Argument(0), "forEach")
			each(func(e ecs.Entity) { visit(q.fetch(e).items...) })
			return nil
		},
	})
	h.makeIterable(object, func(goja.FunctionCall) goja.Value { return q.iterate(rows) })
	return constant(object)
}

// iterate begins a loop, which ends at the latest with this turn.
func (q query) iterate(rows inspect.Rows) goja.Value {
	h, turn := q.host, q.host.turn.number
	next, stop := rows.Loop()
	return h.iterator(func() goja.Value {
		if h.turn.number == turn {
			if e := next(); e != 0 {
				return q.rowOf(e)
			}
		}
		return nil
	}, func() {
		if h.turn.number == turn {
			stop()
		}
	})
}
