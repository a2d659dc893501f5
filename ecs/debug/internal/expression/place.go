package expression

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
)

// A place is a value and, if it lies in the world, the path to it.
type place struct {
	path  inspect.Path
	value value.Value
}

func entityPlace(e ecs.Entity) place { return place{inspect.Path{Entity: e}, value.OfEntity(e)} }

func (p place) inWorld() bool { return p.path.Entity != 0 || p.path.Name != "" }

func (p place) isEntity() bool { return p.path.Entity != 0 && p.path.Name == "" }

// follow goes along a chain. Where a value is absent it goes on with the path
// alone, so that the history of what is gone can still be asked for.
func (s scope) follow(c *chain, first value.Value, fields []value.Value) (at place, wrong *Error) {
	switch c.start {
	case fromName:
		next := ""
		if len(fields) > 0 {
			next = fields[0].Text()
		}
		at, wrong = s.name(first.Text(), next)
	case fromEntity:
		at, wrong = s.entity(first)
	case fromResource:
		at, wrong = s.resource(first.Text())
	case fromVariable:
		at, wrong = s.variable(first.Text())
	case fromValue:
		at.value = first
	}
	blamed := 0
	for i, field := range fields {
		name := field.Text()
		if field.Kind() != value.Text {
			name = field.String()
		}
		if wrong == nil {
			at, wrong = s.step(at, name)
			blamed = i + 1
		} else {
			at.path = at.beyond(name)
		}
	}
	if wrong != nil {
		wrong.From, wrong.To = c.places[blamed].From, c.places[blamed].To
	}
	return at, wrong
}

func (p place) beyond(name string) inspect.Path {
	if p.isEntity() {
		p.path.Name = name
	} else if p.inWorld() {
		p.path.Fields = append(slices.Clip(p.path.Fields), name)
	}
	return p.path
}

// worldFields are those that scripts find on a Transform, though they live in WorldTransform.
var worldFields = map[string]string{"worldposition": "position", "worldrotation": "rotation", "worldscale": "scale"}

func (s scope) step(from place, name string) (place, *Error) {
	v := from.value
	// A reference leads on to its entity: Player.Children.entities[0].Transform.
	if v.Kind() == value.Entity || v.Entity().Generation() > 0 {
		owner, wrong := s.entity(v)
		if wrong != nil {
			return place{path: owner.beyond(name)}, wrong
		}
		return s.component(owner.path.Entity, name)
	}
	if field, ok := worldFields[strings.ToLower(name)]; ok && strings.EqualFold(from.path.Name, "Transform") && len(from.path.Fields) == 0 {
		if world, wrong := s.component(from.path.Entity, "WorldTransform"); wrong == nil {
			return s.step(world, field)
		}
	}
	if v.Kind() == value.List {
		// A negative index counts from the end.
		if index, _ := strconv.Atoi(name); index < 0 && -index <= v.Len() {
			name = strconv.Itoa(v.Len() + index)
		}
	}
	if v.Kind() == value.Object && !s.quiet {
		name, _ = Match(name, v.Names())
	}
	item, ok := v.Field(name)
	if _, hidden := value.Hidden(v, name); !ok || hidden {
		return place{path: from.beyond(name)}, s.noField(from, name)
	}
	if item.Origin() == value.Reference && from.inWorld() {
		item, _ = s.world.Read(from.beyond(name)) // It starts at the whole value, which has what is referred to.
	}
	return place{from.beyond(name), item}, nil
}

func (s scope) noField(from place, name string) *Error {
	v, owner := from.value, "this"
	if from.inWorld() {
		owner = s.world.Spell(from.path)
	}
	if placeholder, ok := value.Hidden(v, name); ok {
		return &Error{Text: fmt.Sprintf("the debugger cannot see %q in %s: its view of that value ends at %s", name, owner, placeholder)}
	}
	switch _, notIndex := strconv.Atoi(name); {
	case slices.Contains(v.Names(), "$map"):
		return &Error{Text: fmt.Sprintf("%s has no key %q", owner, name), Absent: true}
	case v.Kind() == value.Object:
		return unknownName("field", name, "%s has no field %q.%s", owner, name, english.Suggest(name, v.Names()))
	case v.Kind() == value.List:
		return &Error{Text: fmt.Sprintf("%s has no item %s: it is a list of %d, counted from 0", owner, name, v.Len()), Absent: notIndex == nil}
	}
	return &Error{Text: fmt.Sprintf("%s is %s, which has no fields", owner, v.Kind()), Absent: v.Kind() == value.Null}
}
