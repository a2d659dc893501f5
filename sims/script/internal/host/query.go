package host

import (
	"math"
	"slices"

	"github.com/dop251/goja"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
)

// queries is the parameters Query and Removed.
type queries struct {
	js    *interpreter
	store *store
	turn  *turn

	// These prototypes hold the methods of queries, iterators and rows.
	prototype, iterators, rows *goja.Object
	// rowLoops has, for each query that a system has been given, what begins a loop over reusedRow.
	rowLoops  map[*goja.Object]func(transient uint32) goja.Value
	reusedRow row
}

// A term is one component of a query, with what has been wrapped around it.
type term struct {
	component           *definition
	mut, added, changed bool
}

// A query is what Query() returns. with and without make new ones.
type query struct {
	queries            *queries
	row, with, without []term
}

func (qs *queries) export(m *module) {
	mark := func(name string, apply func(*term)) native {
		return func(call goja.FunctionCall) goja.Value {
			t := qs.term(call.Argument(0), name)
			apply(&t)
			return wrap(qs.js, t, nil)
		}
	}
	filter := func(name string, list func(*query) *[]term) native {
		return func(call goja.FunctionCall) goja.Value {
			q := receiver[parameter](call).(query)
			*list(&q) = slices.Concat(*list(&q), qs.terms(call, name))
			return wrap[parameter](qs.js, q, qs.prototype)
		}
	}
	qs.prototype = qs.js.object(methods{
		"with(...components)":    filter("with", func(q *query) *[]term { return &q.with }),
		"without(...components)": filter("without", func(q *query) *[]term { return &q.without }),
	})
	m.addFunctions(methods{
		"Mut(component)":     mark("Mut", func(t *term) { t.mut = true }),
		"Added(component)":   mark("Added", func(t *term) { t.added = true }),
		"Changed(component)": mark("Changed", func(t *term) { t.changed = true }),
		"Query(...terms)": func(call goja.FunctionCall) goja.Value {
			return wrap[parameter](qs.js, query{queries: qs, row: qs.terms(call, "Query")}, qs.prototype)
		},
	})
	m.addParameter("Removed", aComponent, qs.bindRemoved)
	qs.prepareRows()
}

func (qs *queries) term(v goja.Value, function string) term {
	if t, ok := unwrap[term](v); ok {
		return t
	}
	return term{component: qs.js.definition(v, aComponent, function)}
}

func (qs *queries) terms(call goja.FunctionCall, function string) []term {
	terms := make([]term, len(call.Arguments))
	for i, argument := range call.Arguments {
		terms[i] = qs.term(argument, function)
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

func (q query) bind(s *system) argument {
	qs, rows := q.queries, must(s.guest.Query(q.terms()))
	each := func(loop func() (func() ecs.Entity, func()), visit func(ecs.Entity)) {
		next, stop := loop()
		defer stop()
		for e := next(); e != 0; e = next() {
			visit(e)
		}
	}
	object := qs.js.object(methods{
		"count()":   func(goja.FunctionCall) goja.Value { return qs.js.vm.ToValue(rows.Count(math.MaxInt)) },
		"isEmpty()": func(goja.FunctionCall) goja.Value { return qs.js.vm.ToValue(rows.Count(1) == 0) },
		"single()": func(goja.FunctionCall) goja.Value {
			next, stop := rows.Lookup()
			defer stop()
			if e := next(); e != 0 {
				return q.rowOf(e)
			}
			return goja.Null()
		},
		"toArray()": func(goja.FunctionCall) goja.Value {
			var all []any
			each(rows.Lookup, func(e ecs.Entity) { all = append(all, q.rowOf(e)) })
			return qs.js.vm.NewArray(all...)
		},
		"forEach(visit)": func(call goja.FunctionCall) goja.Value {
			visit := qs.js.callback(call.Argument(0), "forEach")
			each(rows.Loop, func(e ecs.Entity) { visit(q.fetch(e).items...) })
			return nil
		},
	})
	qs.js.makeIterable(object, func(goja.FunctionCall) goja.Value { return q.iterate(rows, q.rowOf) })
	qs.rowLoops[object] = func(transient uint32) goja.Value { return q.iterate(rows, q.reusingRows(transient)) }
	return constant(object)
}

// iterate begins a loop, which ends at the latest with this turn.
func (q query) iterate(rows inspect.Rows, rowOf func(ecs.Entity) goja.Value) goja.Value {
	qs, turn := q.queries, q.queries.turn.number
	next, stop := rows.Loop()
	return qs.iterator(func() goja.Value {
		if qs.turn.number == turn {
			if e := next(); e != 0 {
				return rowOf(e)
			}
		}
		return nil
	}, func() {
		if qs.turn.number == turn {
			stop()
		}
	})
}

func (qs *queries) bindRemoved(s *system, d *definition) argument {
	read := s.guest.Removed(d.typ)
	return qs.js.sequence(func() int { return len(read()) }, func() (ids []any) {
		for _, e := range read() {
			ids = append(ids, qs.js.id(e))
		}
		return ids
	})
}
