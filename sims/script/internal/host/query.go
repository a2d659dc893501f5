package host

import (
	"cmp"
	"math"
	"slices"

	"github.com/dop251/goja"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/declare"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
)

// queries is the parameters Query and Removed.
type queries struct {
	*common

	// These prototypes hold the methods of queries, iterators and rows.
	prototype, iterators, rows *goja.Object
	// rowLoops has, for each query that a system has been given, what begins a loop over reusedRow.
	rowLoops  map[*goja.Object]func(transient uint32) goja.Value
	reusedRow row
}

// A query is what Query() returns. with, without and filter make new ones.
type query struct {
	queries *queries
	row     []term
	filters []inspect.Term
}

func (qs *queries) export(m *module) {
	reader := termReader{qs.js}
	narrow := func(read func(goja.Value) []inspect.Term) native {
		return func(call goja.FunctionCall) goja.Value {
			q := receiver[parameter](call).(query)
			for _, argument := range call.Arguments {
				q.filters = slices.Concat(q.filters, read(argument))
			}
			return wrap[parameter](qs.js, q, qs.prototype)
		}
	}
	qs.prototype = qs.js.object(methods{
		"with(...components)":    narrow(func(v goja.Value) []inspect.Term { return reader.with(v, "with") }),
		"without(...components)": narrow(func(v goja.Value) []inspect.Term { return reader.without(v, "without") }),
		"filter(...filters)":     narrow(func(v goja.Value) []inspect.Term { return []inspect.Term{reader.filter(v, "filter")} }),
	})
	m.addFunctions(methods{"Query(...terms)": func(call goja.FunctionCall) goja.Value {
		q := query{queries: qs}
		for _, argument := range call.Arguments {
			q.row = append(q.row, reader.term(argument, "Query"))
		}
		return wrap[parameter](qs.js, q, qs.prototype)
	}})
	m.addParameter("Removed", aComponent, qs.bindRemoved)
	exportTerms(m)
	qs.prepareRows()
}

// terms returns the query as the engine's terms, grouped by their roles.
func (q query) terms() (terms []inspect.Term) {
	for _, t := range q.row {
		role := declare.Reads
		if t.mut {
			role = declare.Writes
		}
		terms = append(terms, t.as(role)...)
	}
	terms = append(terms, q.filters...)
	slices.SortStableFunc(terms, func(a, b inspect.Term) int { return cmp.Compare(a.Role, b.Role) })
	return terms
}

func (q query) bind(s *system) argument {
	qs, rows := q.queries, must(s.guest.Select(q.terms()...))
	each := func(loop func() (func() ecs.Entity, func()), visit func(ecs.Entity)) {
		next, stop := loop()
		defer stop()
		for e := next(); e != 0; e = next() {
			visit(e)
		}
	}
	object := qs.js.named("Query", qs.js.object(methods{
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
		"get(entity)": func(call goja.FunctionCall) goja.Value {
			if e := entityOf(call.Argument(0)); rows.Get(e) {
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
	}))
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
	return qs.js.sequence("Removed("+d.name+")", func() int { return len(read()) }, func() (ids []any) {
		for _, e := range read() {
			ids = append(ids, qs.js.id(e))
		}
		return ids
	})
}
