package advice

import (
	"cmp"
	"slices"
	"strings"
)

// A system is a call of defineSystem with a list and a function that are both written out.
type system struct {
	body span
	// names are the parameters of the function, which need not fit its list.
	names      []span
	parameters []*parameter
}

// A parameter is one item of a system's list.
type parameter struct {
	system *system
	index  int
	item   span
	// kind is the function that has made it, such as Query, and subject that function's first argument.
	kind, subject string
	// components are those of a query's row. They are nil if they are not all written out.
	components []string
}

// A parameterKind says what a kind of parameter gives to the function.
type parameterKind struct {
	// owner is its type in esengine.d.ts, and name what it is usually called.
	owner, name string
	// canLoop is set for what `for … of` can go through.
	canLoop bool
}

var parameterKinds = map[string]parameterKind{
	"Query": {"QueryInstance", "rows", true}, "EventReader": {"Sequence", "events", true}, "Removed": {"Sequence", "removed", true},
	"Commands()": {"CommandsInstance", "commands", false}, "GetWorld()": {"World", "world", false}, "Gizmos()": {"GizmosInstance", "gizmos", false},
	"Res(Time)": {"TimeData", "time", false}, "Res(Input)": {"InputState", "input", false},
	"ResMut": {"ResMutInstance", "", false}, "Local": {"ResMutInstance", "local", false}, "EventWriter": {"EventWriterInstance", "writer", false},
}

// gives returns the zero kind for a parameter whose value could be anything.
func (p *parameter) gives() parameterKind {
	return cmp.Or(parameterKinds[p.kind+"("+p.subject+")"], parameterKinds[p.kind])
}

func (f *file) findSystems() {
	for at := range f.tokens {
		if !f.is(at, "defineSystem", "defineCondition") || !f.is(at+1, "(") || !f.is(at+2, "[") || !f.is(f.after(at+2), ",") {
			continue
		}
		function := f.after(at+2) + 1
		for f.is(function, "async", "function") || f.is(function-1, "function") && f.isName(function) {
			function++
		}
		names, body, ok := f.functionAt(function)
		items := f.items(at + 2)
		if !ok || f.hasSpread(items) || f.hasSpread(names) {
			continue
		}
		s := &system{body: body, names: names}
		for i, item := range items {
			p := f.readParameter(item)
			p.system, p.index, s.parameters = s, i, append(s.parameters, p)
			if i < len(names) && f.isName(names[i].from) {
				f.meanings[names[i].from].parameter = p
			}
		}
		f.systems = append(f.systems, s)
	}
}

func (f *file) hasSpread(items []span) bool {
	return slices.ContainsFunc(items, func(item span) bool { return f.is(item.from, "...") })
}

func (f *file) readParameter(item span) *parameter {
	call := item.from
	if d := f.meanings[call]; item.length() == 1 && f.valueOf(d) != none {
		call = f.valueOf(d)
	}
	p := &parameter{item: item}
	if !f.is(call+1, "(") {
		return p
	}
	p.kind, p.subject = f.word(call), f.spell(f.inside(call+1))
	if terms := f.items(call + 1); p.kind == "Query" && !f.hasSpread(terms) {
		p.components = []string{}
		for _, term := range terms {
			for f.is(term.from+1, "(") { // as in Changed(Mut(Health))
				term.from += 2
			}
			p.components = append(p.components, f.word(term.from))
		}
	}
	return p
}

// systemAround returns the innermost system whose function has a token in it, or nil.
func (f *file) systemAround(at int) *system {
	for _, s := range slices.Backward(f.systems) {
		if s.body.has(at) {
			return s
		}
	}
	return nil
}

// parameterAt returns the parameter that a name stands for, or nil.
func (f *file) parameterAt(at int) *parameter {
	if d := f.meanings[at]; d != nil {
		return d.parameter
	}
	return nil
}

// queryAt is parameterAt for a query whose components are known.
func (f *file) queryAt(at int) *parameter {
	if p := f.parameterAt(at); p != nil && p.components != nil {
		return p
	}
	return nil
}

// nameOf returns what a parameter is called in its function, or else a name that would suit it.
func (f *file) nameOf(p *parameter) string {
	if names := p.system.names; p.index < len(names) && f.isName(names[p.index].from) {
		return f.word(names[p.index].from)
	}
	return p.usualName()
}

func (p *parameter) usualName() string {
	return cmp.Or(p.gives().name, variableFor(p.subject), "value")
}

// rowNames returns the usual names for a row of a query: "entity, transform, helium".
func (p *parameter) rowNames() string {
	names := []string{"entity"}
	for _, component := range p.components {
		names = append(names, variableFor(component))
	}
	return strings.Join(names, ", ")
}

// loopOver returns the head of a loop over a query.
func (f *file) loopOver(query *parameter) string {
	return "for (const [" + query.rowNames() + "] of " + f.nameOf(query) + ")"
}

// queryWith returns a query of the system around a token that has a component, or nil.
func (f *file) queryWith(component string, at int) *parameter {
	if s := f.systemAround(at); s != nil {
		for _, p := range s.parameters {
			if slices.Contains(p.components, component) {
				return p
			}
		}
	}
	return nil
}
