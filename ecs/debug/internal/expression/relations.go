package expression

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/declare"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/core"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/storage"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
)

// Relation returns a relation's proper name, or an error that suggests the nearest.
func Relation(w *inspect.World, name string) (string, error) {
	relations := RelationNames(w)
	name, known := Match(name, relations)
	if !known {
		return name, inspect.NewUnknownNameError("relation", name, fmt.Sprintf("there is no relation %q.%s", name, english.Suggest(name, relations)))
	}
	return name, nil
}

// RelationNames names the relations that the sim has mentioned so far.
func RelationNames(w *inspect.World) []string { return engineOf(w).Types().Names(storage.Relation) }

// Trait returns the proper name of what an entity can have: a component, or else a relation.
func Trait(w *inspect.World, name string) (string, error) {
	component, err := Component(w, name)
	if relation, isRelation := Match(name, RelationNames(w)); err != nil && isRelation {
		return relation, nil
	}
	return component, err
}

// traitTerm asks whether an entity has a trait. For a relation, that means that it has a target.
func traitTerm(w *inspect.World, role declare.Role, name string) core.Term {
	types := engineOf(w).Types()
	return core.Term{Role: role, Type: cmp.Or(types.Exact(storage.Component, name), types.Exact(storage.Relation, name))}
}

func hasTrait(w *inspect.World, e ecs.Entity, name string) bool {
	table, row := engineOf(w).Store().Locate(e)
	return table != nil && traitTerm(w, declare.With, name).Matches(core.Row{World: engineOf(w), Table: table, Index: row})
}

// Select returns the entities that have some traits and lack others, in the order of a query.
func Select(w *inspect.World, with, without []string) (found []ecs.Entity) {
	filter := core.Term{Role: declare.And}
	for _, name := range with {
		filter.Terms = append(filter.Terms, traitTerm(w, declare.With, name))
	}
	for _, name := range without {
		filter.Terms = append(filter.Terms, traitTerm(w, declare.Without, name))
	}
	byRow := slices.ContainsFunc(filter.Terms, func(term core.Term) bool { return term.Type.Kind == storage.Relation })
	for _, table := range engineOf(w).Store().Tables {
		switch {
		case !filter.Admits(table.Layout):
		case !byRow:
			found = append(found, table.Entities...)
		default:
			for row, e := range table.Entities {
				if filter.Matches(core.Row{World: engineOf(w), Table: table, Index: row}) {
					found = append(found, e)
				}
			}
		}
	}
	return found
}

// linked gives the entities at the other end of an entity's links. ends is World.Targets or World.Sources.
func (s scope) linked(ends func(*inspect.World, string, ecs.Entity) []ecs.Entity, owner value.Value, relation string) (value.Value, error) {
	name, err := Relation(s.world, relation)
	if err != nil {
		return value.Value{}, err
	}
	found, wrong := s.entity(owner)
	if wrong != nil && !wrong.Absent {
		return value.Value{}, errors.New(wrong.Text)
	}
	if wrong != nil {
		return value.OfEntities(nil), nil
	}
	return value.OfEntities(ends(s.world, name, found.path.Entity)), nil
}
