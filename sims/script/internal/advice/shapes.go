package advice

import (
	"regexp"
	"slices"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
)

// This file works out which members a value has, from the way in which the script got it.

// A shape lists the members of a value. It is empty for one of which nothing is known.
type shape []member

type member struct {
	Completion
	// inner returns the shape of the member's value, or of what it returns.
	inner func() shape
}

func (s shape) names() []string { return english.Words(s, func(m member) string { return m.Name }) }

func (s shape) completions() (offers []Completion) {
	for _, m := range s {
		offers = append(offers, m.Completion)
	}
	return offers
}

func (s shape) within(name string) shape {
	if i := slices.Index(s.names(), name); i >= 0 && s[i].inner != nil {
		return s[i].inner()
	}
	return nil
}

// resultType finds the type that a signature ends with. Of Readonly<Vec3> it finds Vec3.
var resultType = regexp.MustCompile(`: (?:Readonly<)?(\w+)[^:]*$`)

// shapeOfType returns the shape of a type of esengine.
func (s *Script) shapeOfType(owner string) (members shape) {
	for _, e := range s.engine {
		if e.Owner != owner || owner == "" || slices.Contains(members.names(), e.Name) {
			continue
		}
		members = append(members, member{Completion{Name: e.Name, Signature: e.Signature, Doc: e.Doc}, func() shape {
			return s.shapeOfResult(e.Signature, owner)
		}})
	}
	return members
}

func (s *Script) shapeOfResult(signature, owner string) shape {
	found := resultType.FindStringSubmatch(signature)
	switch {
	case found == nil:
		return nil
	case found[1] == "this":
		return s.shapeOfType(owner)
	}
	return s.shapeOfType(found[1])
}

// shapeOfObject returns the shape of an object that is written with braces.
func (f *file) shapeOfObject(open int) (members shape) {
	if !f.is(open, "{") {
		return nil
	}
	for _, field := range f.items(open) {
		if f.isName(field.from) || f.is(field.from+1, ":") {
			members = append(members, member{Completion{Name: unquoted(f.word(field.from)), Signature: f.spell(field)}, func() shape {
				return f.shapeOfObject(field.from + 2)
			}})
		}
	}
	return members
}

// globalMembers has those of JavaScript's own objects that a learner uses.
var globalMembers = map[string]string{
	"Math":    "abs atan2 ceil cos floor hypot max min pow random round sign sin sqrt trunc PI",
	"console": "log warn error",
}

// shapeOf returns the shape of the value whose last token is given, such as the y of `a.b().y`.
// depth ends the search in code such as `let a = a.b`.
func (f *file) shapeOf(last, depth int) shape {
	const maxDepth = 20
	if depth > maxDepth {
		return nil
	}
	if f.is(last, ")") && f.partners[last] != none {
		last = f.partners[last] - 1
		if !f.isMember(last) {
			return f.shapeOfCall(last)
		}
	}
	if f.isMember(last) {
		return f.shapeOf(last-2, depth+1).within(f.word(last))
	}
	d := f.meanings[last]
	if _, component, ok := f.componentOf(d); ok {
		return f.definitionOf(f.lookUp(component, last)).data
	}
	switch value := f.valueOf(d); {
	case d == nil:
		var members shape
		for name := range strings.FieldsSeq(globalMembers[f.word(last)]) {
			members = append(members, member{Completion: Completion{Name: name}})
		}
		return members
	case d.parameter != nil:
		return f.shapeOfParameter(d.parameter)
	case d.module == engineModule:
		return f.script.shapeOfType(d.name) // An enum has members of its own.
	case f.is(value, "{"):
		return f.shapeOfObject(value)
	case value != none:
		return f.shapeOf(f.expressionEnd(value)-1, depth+1)
	}
	return nil
}

// shapeOfCall returns the shape of the type that a function is declared to return.
func (f *file) shapeOfCall(function int) shape {
	d := f.meanings[function]
	if d == nil {
		d = &declaration{name: f.word(function), module: engineModule}
	}
	return f.script.shapeOfResult(f.describe(d).Signature, "")
}

func (f *file) shapeOfParameter(p *parameter) shape {
	value := f.definitionOf(f.lookUp(p.subject, p.item.from)).data
	if p.kind == "Res" && len(value) > 0 {
		return value
	}
	members := f.script.shapeOfType(p.gives().owner)
	if get := slices.Index(members.names(), "get"); get >= 0 && p.kind == "ResMut" {
		members[get].inner = func() shape { return value }
	}
	return members
}

// shapeOfData returns the fields that can stand in an object such as that of `insert(Sprite, { … })`.
func (f *file) shapeOfData(open int) shape {
	if outer := f.parents[open]; f.matches(open-2, "NAME :") && f.is(outer, "{") {
		return f.shapeOfData(outer).within(f.word(open - 2))
	}
	if f.matches(open-2, "NAME ,") {
		return f.definitionAt(open - 2).data
	}
	return nil
}
