package expression

import (
	"cmp"
	"slices"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/declare"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/core"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/storage"
)

// RelationNames names the relations that the sim has mentioned so far.
func RelationNames(w *inspect.World) []string { return engineOf(w).Types().Names(storage.Relation) }

// Trait returns the proper name of what an entity can have: a component, or else a relation.
func Trait(w *inspect.World, name string) (string, error) {
	components := w.KnownComponents()
	if relation, isRelation := Match(name, RelationNames(w)); isRelation && english.Index(components, name) < 0 {
		return relation, nil
	}
	return Lookup("component", name, components)
}

// traitTerm asks whether an entity has a trait. For a relation, that means that it has a target.
func traitTerm(w *inspect.World, role declare.Role, name string) core.Term {
	types := engineOf(w).Types()
	return core.Term{Role: role, Type: cmp.Or(types.Exact(storage.Component, name), types.Exact(storage.Relation, name))}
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
