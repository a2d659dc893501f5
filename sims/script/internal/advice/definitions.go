package advice

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

// A definition, such as Transform, stands for a kind of data. The rules in this file find
// it where its data belongs.

const (
	aComponent = "component"
	aResource  = "resource"
	anEvent    = "event"
)

var definers = map[string]string{"defineComponent": aComponent, "defineTag": aComponent, "defineResource": aResource, "defineEvent": anEvent}

// A definition is what is known of one.
type definition struct {
	// kind is "" for a name that is no definition.
	kind string
	data shape
}

// definitionAt returns what a name stands for.
func (f *file) definitionAt(at int) definition { return f.definitionOf(f.meanings[at]) }

func (f *file) definitionOf(d *declaration) definition {
	switch {
	case d == nil || f.is(d.at-1, "as"):
	case d.keyword == "const":
		return f.readDefinition(f.valueOf(d))
	case d.module == engineModule:
		entry, _ := f.script.engineValue(d.name)
		if found := builtinDefinition.FindStringSubmatch(entry.Signature); found != nil {
			return definition{strings.ToLower(found[1]), f.script.shapeOfType(found[2])}
		}
	case d.keyword == "import":
		if other := f.imported(d.module); other != nil && other.export(d.name) != nil {
			return other.readDefinition(other.valueOf(other.export(d.name)))
		}
	}
	return definition{}
}

var builtinDefinition = regexp.MustCompile(`^const \w+: (Component|Resource)Def<(\w+|\{)`)

// readDefinition reads a call such as defineComponent('Cargo', { tons: 1 }).
func (f *file) readDefinition(call int) definition {
	d := definition{kind: definers[f.word(call)]}
	if d.kind == "" || !f.is(call+1, "(") {
		return d
	}
	arguments := f.items(call + 1)
	if i := slices.IndexFunc(arguments, func(a span) bool { return f.is(a.from, "{") }); i >= 0 && !f.is(call, "defineTag") {
		d.data = f.shapeOfObject(arguments[i].from)
	}
	return d
}

// firstField is for an example.
func (d definition) firstField() string {
	if len(d.data) == 0 {
		return "field"
	}
	return d.data[0].Name
}

// definitionAsValue knows `Helium.lift` and `Input.isKeyDown(…)`.
func definitionAsValue(s site) *Slip {
	// A definition's own members begin with an underscore, as in Estella.
	if !s.matches(s.at+1, ". NAME") || strings.HasPrefix(s.word(s.at+2), "_") || s.is(s.at+2, "create", "toString") {
		return nil
	}
	name, member, system := s.word(s.at), s.word(s.at+2), s.systemAround(s.at)
	switch s.definitionAt(s.at).kind {
	case aComponent:
		what := name + " is the kind of component, and not the data of one entity."
		if r, variable := s.rowWith(name, s.at); variable != "" {
			// If the row's names are in the wrong places, advice that used one of them would be wrong too.
			return cmp.Or(s.wrongNames(r), s.slip(s.at, "%s Write %s.%s", what, variable, member))
		}
		return s.slip(s.at, "%s Ask for it in a query, name it in the loop's [ ], and write %s.%s", what, variableFor(name), member)
	case aResource:
		what := name + " only names the resource, and a system has to ask for its value."
		if system == nil {
			return s.slip(s.at, "%s Move this code into a system with Res(%s) in its list", what, name)
		}
		for _, p := range system.parameters {
			if p.subject == name && p.index < len(system.names) && len(system.names) == len(system.parameters) {
				return s.slip(s.at, "%s is only the name of the resource. Its value is in the function's parameter. Write %s", name, s.readOf(p, member))
			}
		}
		return s.slip(s.at, "%s %s", what, s.howToAsk(system, "Res("+name+")", variableFor(name)))
	case anEvent:
		return s.slip(s.at, "%s is the kind of event, and not one event. Send with EventWriter(%[1]s), and loop over EventReader(%[1]s) to read", name)
	}
	return nil
}

// readOf returns the code that reads a member of a resource through a parameter.
func (f *file) readOf(p *parameter, member string) string {
	if p.kind == "ResMut" && member != "get" && member != "set" {
		return f.nameOf(p) + ".get()." + member
	}
	if owner := p.gives().owner; owner != "" && memberMeant(member, f.script.membersOf(owner)) != "" {
		member = memberMeant(member, f.script.membersOf(owner))
	}
	return f.nameOf(p) + "." + member
}

// definitionAsFunction knows `new Swims(40)` and `Swims({ speed: 40 })`.
func definitionAsFunction(s site) *Slip {
	if !s.is(s.at+1, "(") && !s.is(s.at-1, "new") {
		return nil
	}
	switch name, d := s.word(s.at), s.definitionAt(s.at); d.kind {
	case aComponent:
		return s.slip(s.at, "%s is a component, and not a class or a function. Give it and its data as two arguments: insert(%[1]s, { %s: … })", name, d.firstField())
	case aResource:
		return s.slip(s.at, "%s is a resource, and not a class or a function. A system asks for it with Res(%[1]s)", name)
	case anEvent:
		return s.slip(s.at, "%s is an event, and not a class or a function. Send only its data, as in writer.send({ field: value })", name)
	}
	return nil
}

// filterAsTerm knows Bevy's `Query(Transform, Without(Asleep))`.
func filterAsTerm(s site) *Slip {
	if name := strings.ToLower(s.word(s.at)); s.callAround(s.at) == "Query" && s.is(s.at+1, "(") && (name == "with" || name == "without" || name == "not") {
		return s.slip(s.at, "the brackets of Query hold only the components of a row. Put this after them: Query(…).%s(%s)",
			strings.Replace(name, "not", "without", 1), s.spell(s.inside(s.at+1)))
	}
	return nil
}

// droppedFilter knows the statement `grazing.without(Asleep);`.
func droppedFilter(s site) *Slip {
	if !s.is(s.valueOf(s.meanings[s.at]), "Query") || !s.matches(s.at, "START NAME . with|without|filter (…)") {
		return nil
	}
	return s.slip(s.at+2, "%s gives a new query, and leaves %s as it was. Write it where the query is made: Query(…).%s",
		s.word(s.at+2), s.word(s.at), s.spell(span{s.at + 2, s.after(s.at + 3)}))
}

// dataAsNumber knows `warmth <= 0` and `speed * time`, where a field has been left out.
func dataAsNumber(s site) *Slip {
	isArithmetic := s.is(s.at+1, "<", ">", "<=", ">=", "*", "/", "-", "+=", "-=") || s.matches(s.at+1, "==|===|+ NUMBER") ||
		s.is(s.at-1, "<=", ">=", "*", "/", "-", "+=", "-=") && s.is(s.at+1, ";", ")", "}")
	d := s.meanings[s.at]
	if !isArithmetic || d == nil || d.at == s.at {
		return nil
	}
	if _, component, ok := s.componentOf(d); ok {
		return s.slip(s.at, "%s is a whole %s, and not a number. Name one of its fields, as in %[1]s.%[3]s", d.name, component, s.definitionOf(s.lookUp(component, s.at)).firstField())
	}
	if p := d.parameter; p != nil && (p.kind == "Res" || p.kind == "ResMut") {
		if resource := s.definitionOf(s.lookUp(p.subject, s.at)); len(resource.data) > 0 {
			return s.slip(s.at, "%s is the whole resource %s, and not a number. Name one of its fields, as in %s", d.name, p.subject, s.readOf(p, resource.firstField()))
		}
	}
	return nil
}
