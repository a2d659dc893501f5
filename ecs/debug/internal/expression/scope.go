package expression

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/storage"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
)

// A scope gives names their meaning.
type scope struct {
	world *inspect.World
	// row is the entity that a query's condition is asked about, or zero.
	row ecs.Entity
	// quiet is set if nobody will read a path or an error, which saves the search for proper names.
	quiet bool
	// event is the one that a stop's condition is asked about, or nil.
	event *value.Value
	// seesLocals is set if the expression may name a script's locals. locals is nil unless they have values.
	seesLocals bool
	locals     trace.Locals
	// statement is the one whose condition is being checked, or nil.
	statement *trace.Stoppable
	// bound holds names that stand for an entity whatever the world says.
	bound map[string]ecs.Entity
	// onOperand, if set, is told of each value that the evaluation uses.
	onOperand func(Operand)
}

var constants = map[string]value.Value{
	"null": {}, "NaN": value.OfNumber(math.NaN()), "Infinity": value.OfNumber(math.Inf(1)),
}

// someEntity is all that a quiet scope says of a missing name. It is enough to make alive false.
var someEntity = inspect.NewUnknownNameError("entity", "", "")

// name looks up a bare name. next is the field that follows it, if any.
func (s scope) name(name, next string) (place, *Error) {
	w := s.world
	if v, ok := constants[name]; ok {
		return place{value: v}, nil
	}
	if s.locals != nil {
		if v, ok := s.locals(name); ok {
			return place{value: v}, nil
		}
	}
	if e, ok := s.bound[name]; ok {
		return s.living(e)
	}
	if s.event != nil {
		if field, ok := s.event.Field(name); ok {
			return place{value: field}, nil
		} else if name == "it" {
			return place{value: *s.event}, nil
		}
	}
	if s.row != 0 && name == "it" {
		return entityPlace(s.row), nil
	}
	if _, has := w.Get(s.row, name); has {
		return s.component(s.row, name)
	}
	if s.isOnlyAVariable(name) {
		return s.variable(name)
	}
	if _, ok := Match(name, w.Resources()); ok {
		if resource, wrong := s.resource(name); !s.meansEntity(resource, next) {
			return resource, wrong
		}
	}
	if e := FindEntity(w, name); e != 0 {
		return s.living(e)
	}
	if len(variablesCalled(w, name)) > 0 && s.row == 0 {
		return s.variable(name)
	}
	if s.quiet {
		return place{}, &Error{unknown: someEntity}
	}
	_, isComponent := Match(name, w.KnownComponents())
	_, isRelation := Match(name, RelationNames(w))
	switch {
	case (isComponent || isRelation) && s.row != 0:
		return s.component(s.row, name)
	case len(variablesCalled(w, name)) > 0:
		return s.variable(name)
	}
	if wrong := s.outOfScope(name); wrong != nil {
		return place{}, wrong
	}
	if isComponent {
		return place{}, unknownName("entity", name, "no entity is named %q here. It is a component: `query %s` lists the entities that have it", name, name)
	}
	choices := slices.Concat(s.localNames(), EntityNames(w), w.Resources(), w.Components(s.row), VariableNames(w))
	if s.event != nil {
		choices = append(choices, s.event.Names()...)
		return place{}, unknownName("field", name, "the event has no field %q, and no entity or resource has that name.%s", name, english.Suggest(name, choices))
	}
	wrong := unknownName("entity", name, "there is no entity or resource %q here.%s", name, english.Suggest(name, choices))
	if english.SuggestNear(name, choices) == "" {
		wrong.Unclaimed = name
	}
	return place{}, wrong
}

// isOnlyAVariable lets the variable RUN come before the resource Run, which matches only in other letter case.
func (s scope) isOnlyAVariable(name string) bool {
	types := engineOf(s.world).Types()
	return s.row == 0 && types.Exact(storage.Variable, name) != nil && types.Exact(storage.Resource, name) == nil &&
		s.world.Name(s.world.Find(name)) != name
}

// meansEntity decides for a name that a resource has, and an entity may have too. The resource
// comes first if it has the next field, or stands alone.
func (s scope) meansEntity(resource place, next string) bool {
	if _, hasField := resource.value.Field(next); hasField || next == "" {
		return false
	}
	return FindEntity(s.world, resource.path.Name) != 0
}

func (s scope) resource(name string) (place, *Error) {
	path := inspect.Path{}
	path.Name, _ = Match(name, s.world.Resources())
	v, err := s.world.Read(path)
	if err != nil {
		return place{path: path}, unknownName("resource", name, "%v", err).absentIf(true)
	}
	return place{path, v}, nil
}

// variable takes the name of a script's module variable, with or without its file.
func (s scope) variable(name string) (place, *Error) {
	path := inspect.VariablePath(name)
	if called := variablesCalled(s.world, name); len(called) == 1 {
		path = called[0].Path()
	}
	v, err := s.world.Read(path)
	if err != nil {
		return place{}, unknownName("variable", name, "%v", err)
	}
	return place{path, v}, nil
}

// entity takes a name, an id such as "9v1", a reference, or an index alone.
func (s scope) entity(v value.Value) (place, *Error) {
	e := v.Entity()
	switch {
	case v.Kind() == value.Text:
		e = cmp.Or(s.bound[v.Text()], FindEntity(s.world, v.Text()))
		if e == 0 && s.quiet {
			return place{}, &Error{Absent: true, unknown: someEntity}
		}
		if e == 0 {
			hint := english.Suggest(v.Text(), EntityNames(s.world))
			return place{}, unknownName("entity", v.Text(), "no entity is named %q here.%s", v.Text(), hint).absentIf(true)
		}
	case e == 0:
		return place{}, &Error{Text: fmt.Sprintf("%.40s is not an entity", v), Absent: v.Kind() == value.Entity}
	case e.Generation() == 0:
		e = s.world.ByIndex(int(e))
		if e == 0 {
			return place{}, &Error{Text: fmt.Sprintf("no entity has the index %s here", v), Absent: true}
		}
	}
	return s.living(e)
}

func (s scope) living(e ecs.Entity) (place, *Error) {
	if !s.world.Valid(e) {
		gone := NotAlive(e)
		return place{path: inspect.Path{Entity: e}}, &Error{Text: gone.Error(), Absent: true, unknown: gone}
	}
	return entityPlace(e), nil
}

func (s scope) component(e ecs.Entity, name string) (place, *Error) {
	v, has := s.world.Get(e, name)
	known := has
	if !s.quiet || !has {
		name, known = Match(name, s.world.KnownComponents())
	}
	path := inspect.Path{Entity: e, Name: name}
	if has {
		return place{path, v}, nil
	}
	if relation, isRelation := Match(name, RelationNames(s.world)); isRelation && !known {
		return place{inspect.Path{Entity: e, Name: relation}, value.OfEntities(s.world.Targets(relation, e))}, nil
	}
	text := fmt.Sprintf("%s has no component %q", s.world.Label(e), name)
	if !known {
		text += "." + s.suggestComponent(e, name)
	}
	return place{path: path}, unknownName("component", name, "%s", text).absentIf(known)
}

// suggestComponent looks first for a field of that name. A learner may write Camera.orthoSize for Camera.Camera.orthoSize.
func (s scope) suggestComponent(e ecs.Entity, name string) string {
	components := s.world.Components(e)
	for _, component := range components {
		if data, _ := s.world.Get(e, component); slices.Contains(data.Names(), name) {
			return fmt.Sprintf(" It is a field of the component %s: write the entity, and then .%[1]s.%s", component, name)
		}
	}
	return english.Suggest(name, components)
}
