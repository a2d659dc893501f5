package host

import (
	"github.com/dop251/goja"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/declare"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
)

// A term is one component of a query, with what has been wrapped around it.
type term struct {
	component                     *definition
	mut, added, changed, optional bool
}

// as returns the engine's terms for it: one with that role, and one each for Added and Changed.
func (t term) as(role declare.Role) []inspect.Term {
	terms := []inspect.Term{{Role: role, Name: t.component.name, Optional: t.optional}}
	if t.added {
		terms = append(terms, inspect.Term{Role: declare.Added, Name: t.component.name})
	}
	if t.changed {
		terms = append(terms, inspect.Term{Role: declare.Changed, Name: t.component.name})
	}
	return terms
}

// exportTerms exports the functions that make terms, and those that make filters. A
// filter is an inspect.Term.
func exportTerms(m *module) {
	js, reader := m.js, termReader{m.js}
	mark := func(function string, apply func(*term)) native {
		return func(call goja.FunctionCall) goja.Value {
			t := reader.term(call.Argument(0), function)
			apply(&t)
			if t.optional && (t.added || t.changed) {
				throw("Optional lets every entity in, and Added and Changed keep some out, so one term cannot have both. Use two queries")
			}
			return wrap(js, t, nil)
		}
	}
	leaf := func(function string, read func(goja.Value, string) []inspect.Term) native {
		return func(call goja.FunctionCall) goja.Value {
			terms := read(call.Argument(0), function)
			for _, more := range call.Arguments[min(1, len(call.Arguments)):] {
				terms = append(terms, read(more, function)...)
			}
			return wrap(js, allOf(terms), nil)
		}
	}
	group := func(function string, role declare.Role) native {
		return func(call goja.FunctionCall) goja.Value {
			group := inspect.Term{Role: role}
			for _, argument := range call.Arguments {
				group.Terms = append(group.Terms, reader.filter(argument, function))
			}
			return wrap(js, checkSize(group), nil)
		}
	}
	m.addFunctions(methods{
		"Mut(component)":         mark("Mut", func(t *term) { t.mut = true }),
		"Added(component)":       mark("Added", func(t *term) { t.added = true }),
		"Changed(component)":     mark("Changed", func(t *term) { t.changed = true }),
		"Optional(component)":    mark("Optional", func(t *term) { t.optional = true }),
		"With(...components)":    leaf("With", reader.with),
		"Without(...components)": leaf("Without", reader.without),
		"And(...filters)":        group("And", declare.And),
		"Or(...filters)":         group("Or", declare.Or),
		"Not(filter)": func(call goja.FunctionCall) goja.Value {
			return wrap(js, checkSize(inspect.Term{Role: declare.Not, Terms: []inspect.Term{reader.filter(call.Argument(0), "Not")}}), nil)
		},
	})
}

func allOf(terms []inspect.Term) inspect.Term {
	if len(terms) == 1 {
		return terms[0]
	}
	return inspect.Term{Role: declare.And, Terms: terms}
}

// maxFilterTerms bounds a filter that a loop builds, which could double in size each time.
const maxFilterTerms = 1000

func checkSize(filter inspect.Term) inspect.Term {
	if countTerms(filter) > maxFilterTerms {
		throw("this filter has more than %d terms, which is the limit", maxFilterTerms)
	}
	return filter
}

func countTerms(filter inspect.Term) int {
	count := 1
	for _, inner := range filter.Terms {
		count += countTerms(inner)
	}
	return count
}

// A termReader reads the arguments of Query and of its filters.
type termReader struct{ js *interpreter }

// term reads a component, bare or inside Mut, Added, Changed or Optional.
func (r termReader) term(v goja.Value, function string) term {
	if t, ok := unwrap[term](v); ok {
		return t
	}
	if filter, ok := unwrap[inspect.Term](v); ok {
		throw("%s needs a component, but %s is a filter. Write Query(…).filter(%[2]s)", function, filter)
	}
	if d, ok := definitionOf(v); ok && d.kind == aRelation {
		throw("%s needs a component, but %s is a relation. Write .with(%[2]s) for entities that have a target, and ask for Relations(%[2]s) to follow it", function, d.name)
	}
	return term{component: r.js.definition(v, aComponent, function)}
}

// presence reads what with and without take: a term, or a relation.
func (r termReader) presence(v goja.Value, function string, role declare.Role) []inspect.Term {
	if d, ok := definitionOf(v); ok && d.kind == aRelation {
		return []inspect.Term{{Role: role, Name: d.name, Relation: true}}
	}
	t := r.term(v, function)
	if t.optional {
		throw("%s takes components, not Optional, which belongs in Query(…)", function)
	}
	return t.as(role)
}

func (r termReader) with(v goja.Value, function string) []inspect.Term {
	return r.presence(v, function, declare.With)
}

func (r termReader) without(v goja.Value, function string) []inspect.Term {
	terms := r.presence(v, function, declare.Without)
	if len(terms) > 1 {
		throw("%s takes components, not Added or Changed", function)
	}
	return terms
}

// filter reads what With, Without, And, Or or Not returns. Added and Changed are filters too.
func (r termReader) filter(v goja.Value, function string) inspect.Term {
	if filter, ok := unwrap[inspect.Term](v); ok {
		return filter
	}
	if t, ok := unwrap[term](v); ok && (t.added || t.changed) {
		return allOf(t.as(declare.With)[1:])
	}
	if d, ok := definitionOf(v); ok {
		throw("%s needs a filter, but %s is %s. Write With(%[2]s) or Without(%[2]s)", function, d.name, d.kind)
	}
	throw("%s needs a filter, such as With(Health) or Or(With(A), With(B)), not %s", function, r.js.show(v))
	return inspect.Term{}
}
