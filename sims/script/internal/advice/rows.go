package advice

import (
	"slices"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
)

// The rules in this file know how a row of a query is taken apart.

// A row is a place where names are given to the entity and the components of a query.
type row struct {
	query *parameter
	// open is the bracket around the names: that of `[entity, cargo]`, or of forEach's function.
	open int
}

// rowAt reads the `of rows` of a loop, or a `rows.forEach((…) =>`, by the query's name.
func (f *file) rowAt(name int) (row, bool) {
	query := f.queryAt(name)
	switch {
	case query == nil:
	case f.matches(name-2, "] of|in NAME )"):
		return row{query, f.partners[name-2]}, f.partners[name-2] != none
	case f.matches(name+1, ". forEach ( (…) =>"):
		return row{query, name + 4}, true
	}
	return row{}, false
}

// rowOf returns the row in which a variable is declared, and its place there.
func (f *file) rowOf(d *declaration) (r row, index int, ok bool) {
	if d == nil || f.parents[d.at] == none {
		return row{}, 0, false
	}
	open := f.parents[d.at]
	if r, ok = f.rowAt(f.after(open) + 1); !ok {
		r, ok = f.rowAt(open - 4)
	}
	if !ok || r.open != open {
		return row{}, 0, false
	}
	return r, slices.IndexFunc(f.items(open), func(item span) bool { return item.has(d.at) }), true
}

// componentOf returns the name of the component that a row gives to a variable.
func (f *file) componentOf(d *declaration) (r row, component string, ok bool) {
	r, index, ok := f.rowOf(d)
	if !ok || index < 1 || index > len(r.query.components) {
		return row{}, "", false
	}
	return r, r.query.components[index-1], true
}

func (f *file) isRowEntity(at int) bool {
	_, index, ok := f.rowOf(f.meanings[at])
	return ok && index == 0
}

// rowWith returns a row that is in sight at a token and has a component, and the component's name there, or "".
func (f *file) rowWith(component string, at int) (row, string) {
	for _, name := range f.namesInSight(at) {
		if r, given, ok := f.componentOf(f.lookUp(name, at)); ok && given == component {
			return r, name
		}
	}
	return row{}, ""
}

// written returns how the row's names should be written.
func (f *file) written(r row) string {
	if f.is(r.open, "(") {
		return f.nameOf(r.query) + ".forEach((" + r.query.rowNames() + ") => …)"
	}
	return f.loopOver(r.query)
}

// wrongRow is asked at a query's name, and after an error also at a name from its row.
func wrongRow(s site) *Slip {
	if r, _, ok := s.rowOf(s.meanings[s.at]); ok && s.message != "" {
		return s.wrongNames(r)
	}
	query := s.queryAt(s.at)
	switch r, isRow := s.rowAt(s.at); {
	case query == nil:
		return nil
	case s.matches(s.at-1, "in NAME )") && s.is(s.parents[s.at]-1, "for"):
		return s.slip(s.at-1, `"in" goes through the names of an object's fields, and finds no rows. Use "of": %s`, s.loopOver(query))
	case isRow && s.is(r.open, "(") && s.is(r.open+1, "["):
		return s.slip(r.open+1, "forEach gives the entity and each component as separate arguments. Leave out the [ ]: %s", s.written(r))
	case isRow:
		return s.wrongNames(r)
	case s.matches(s.at-2, "NAME of NAME )") && s.readsField(s.meanings[s.at-2], isListMember), s.matches(s.at-2, "} of NAME )"):
		return s.slip(s.at-2, "each row of a query is a list: the entity, and then each component. Take it apart with [ ]: %s", s.loopOver(query))
	case s.matches(s.at+1, ". forEach ( NAME =>") && s.readsField(s.meanings[s.at+4], isNumberMember):
		return s.slip(s.at+4, "forEach gives the entity first, and then each component. Write %s", s.written(row{query, s.at + 3}))
	}
	return nil
}

func (f *file) wrongNames(r row) *Slip {
	items, components := f.items(r.open), r.query.components
	isShifted := len(items) > 1 && slices.EqualFunc(items, components, func(item span, component string) bool { return f.spell(item) == variableFor(component) })
	for i, item := range items {
		d := f.meanings[item.from]
		switch {
		case item.length() == 0 || f.is(item.from, "..."):
		case i == 0 && (isShifted || f.is(item.from, "{") || f.readsField(d, isNumberMember) && !f.callsMethod(d)):
			return f.slip(item.from, "a row begins with the entity's id, so %s is only a number here. Write %s", f.spell(item), f.written(r))
		case d == nil || i == 0:
		case i > len(components) && len(d.uses) > 0:
			return f.slip(item.from, "%s gets nothing, since a row of this query has only the entity and %s. Add its component inside Query(…)", d.name, english.List(components))
		case i <= len(components) && d.name != variableFor(components[i-1]) && len(d.uses) > 0 &&
			slices.ContainsFunc(components, func(c string) bool { return variableFor(c) == d.name }):
			return f.slip(item.from, "a row has its components in the order of the query, so %s is the %s here. Write %s", d.name, components[i-1], f.written(r))
		}
	}
	return nil
}

// readsField reports whether a variable is used with a member that its value does not have.
func (f *file) readsField(d *declaration, has func(member string) bool) bool {
	return d != nil && slices.ContainsFunc(d.uses, func(use int) bool { return f.is(use+1, ".") && !has(f.word(use+2)) })
}

// callsMethod is for `entity.destroy()`, where the name is right and the call is wrong.
func (f *file) callsMethod(d *declaration) bool {
	return slices.ContainsFunc(d.uses, func(use int) bool { return f.matches(use+1, ". NAME (") }) && (d.name == "entity" || d.name == "e" || d.name == "id")
}

func isNumberMember(name string) bool {
	return strings.HasPrefix(name, "to") && isCapital(name[2:]) || name == "valueOf"
}

func isListMember(name string) bool {
	return slices.Contains(listMethods, name) || slices.Contains(commonMembers, name) || name == "length" || name == "concat"
}

// queryAsList knows `crates[i]`, `crates.length` and `crates.tons`.
func queryAsList(s site) *Slip {
	query := s.queryAt(s.at)
	if query == nil || s.meanings[s.at].at == s.at {
		return nil
	}
	name, member := s.word(s.at), s.word(s.at+2)
	switch {
	case s.is(s.at+1, "[") && !s.is(s.at+2, "Symbol"):
		return s.slip(s.at+1, "%s is a query, which has no index. Go through its rows with %s", name, s.loopOver(query))
	case !s.matches(s.at+1, ". NAME") || s.is(s.at+3, "(") || slices.Contains(s.script.membersOf("QueryInstance"), member):
		return nil
	case memberMeant(member, []string{"count"}) != "":
		return s.slip(s.at+2, "%s is a query, and not a list, so it has no %s. Count its rows with %[1]s.count(), and go through them with %[3]s", name, member, s.loopOver(query))
	}
	return s.slip(s.at+2, "%s is the whole query, and has no %s. Go through its rows with %s", name, member, s.loopOver(query))
}
