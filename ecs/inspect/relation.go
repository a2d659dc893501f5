package inspect

import (
	"cmp"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/storage"
)

// A Relation is a kind of link between entities. See [ecs.Relation] for its rules.
//
// A [Path] can name a relation in place of a component. Its value is then the list of
// the entity's targets, and [Diff] reports a change of that list like any other.
type Relation struct {
	Name string
	ecs.Relation
}

// A Link leads from a source to a target.
type Link = storage.Link

// Relations returns the relations that the sim has mentioned so far.
func (w *World) Relations() (relations []Relation) {
	for _, t := range w.core().Types().All {
		if t.Kind == storage.Relation {
			relations = append(relations, Relation{t.Name, ecs.Relation(t.Rules)})
		}
	}
	return relations
}

// Targets returns what an entity is linked to, in the order linked. Do not change the slice.
func (w *World) Targets(relation string, source ecs.Entity) []ecs.Entity {
	return w.core().Store().Targets(w.relation(relation), source)
}

// Sources returns what is linked to an entity, in the order linked. Do not change the slice.
func (w *World) Sources(relation string, target ecs.Entity) []ecs.Entity {
	return w.core().Store().Sources(w.relation(relation), target)
}

// Links returns all links of a relation, in the order linked.
func (w *World) Links(relation string) []Link { return w.core().Store().AllLinks(w.relation(relation)) }

func (w *World) relation(name string) *storage.Type {
	return w.core().Types().Named(storage.Relation, name)
}

// componentOrRelation finds a type by its exact name, and else in any letter case.
func (w *World) componentOrRelation(name string) *storage.Type {
	types := w.core().Types()
	if t := cmp.Or(types.Exact(storage.Component, name), types.Exact(storage.Relation, name)); t != nil {
		return t
	}
	return cmp.Or(types.Named(storage.Component, name), w.relation(name))
}

// relationAt returns the relation that a path names, or nil if it names something else.
func (w *World) relationAt(path Path) *storage.Type {
	if t := w.componentOrRelation(path.Name); t != nil && t.Kind == storage.Relation && w.Valid(path.Entity) {
		return t
	}
	return nil
}

func (w *World) editLink(edit Edit) error {
	relation := w.relation(edit.Path.Name)
	switch {
	case relation == nil:
		return unknown("there is no relation", edit.Path.Name, w.core().Types().Names(storage.Relation))
	case edit.Op == Relate:
		return w.core().Relate(edit.Path.Entity, relation, edit.Target)
	}
	return w.core().Unrelate(edit.Path.Entity, relation, edit.Target)
}
