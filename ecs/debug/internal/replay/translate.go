package replay

import (
	"cmp"
	"slices"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/core"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
)

// This file carries an edit into another run, where ids and labels mean other things.

// IdentifySubjects notes who the entities and systems of an edit are. The births lead to w, the world before it.
func (e *Edit) IdentifySubjects(births Births, w *inspect.World) {
	e.Entities, e.Systems = nil, nil
	for _, label := range []string{e.System, e.Other} {
		if id := (*core.World)(w).IdentifySystem(label); id.Count > 0 {
			e.Systems = append(e.Systems, id)
		}
	}
	for _, subject := range appendEntities([]ecs.Entity{e.Path.Entity, e.Target}, e.Value) {
		if w.Valid(subject) && !slices.ContainsFunc(e.Entities, func(id Identity) bool { return id.Entity == subject }) {
			e.Entities = append(e.Entities, births.Identify(w, subject))
		}
	}
	if len(e.Entities)+len(e.Systems) > 0 {
		e.Text = w.Describe(e.Edit)
	}
}

// Translate gives an edit that was made under other code the ids and labels of this
// run. If it is unsure of any, the edit stays foreign, and so is left out.
func (e *Edit) Translate(births Births, w *inspect.World) {
	if e.Path.Entity != 0 && len(e.Entities) == 0 {
		return // it comes from a recording that holds only ids
	}
	ids, entities := map[ecs.Entity]ecs.Entity{}, slices.Clone(e.Entities)
	for at, id := range entities {
		found := births.Find(w, id)
		if found == 0 {
			return
		}
		ids[id.Entity], entities[at].Entity = found, found
	}
	labels, systems := map[string]string{}, slices.Clone(e.Systems)
	for at, id := range systems {
		found := (*core.World)(w).FindSystem(id)
		if found == nil {
			return
		}
		labels[id.Label], systems[at].Label = found.Label, found.Label
	}
	e.Entities, e.Systems, e.Foreign = entities, systems, false
	e.System, e.Other = cmp.Or(labels[e.System], e.System), cmp.Or(labels[e.Other], e.Other)
	e.ReplaceEntities(ids)
}

// ReplaceEntities gives an edit other ids. If ids leads to zero for an entity that it acts on, the edit becomes foreign.
func (e *Edit) ReplaceEntities(ids map[ecs.Entity]ecs.Entity) {
	for _, subject := range []*ecs.Entity{&e.Path.Entity, &e.Target} {
		if other, listed := ids[*subject]; listed {
			*subject, e.Foreign = other, e.Foreign || other == 0
		}
	}
	e.Value = ReplaceEntities(e.Value, ids)
}

// appendEntities appends the ids within a value. Scripts keep ids as numbers, so
// any number that could be one counts.
func appendEntities(found []ecs.Entity, v value.Value) []ecs.Entity {
	if v.Entity().Generation() > 0 {
		return append(found, v.Entity())
	}
	for _, item := range v.All() {
		found = appendEntities(found, item)
	}
	return found
}

// ReplaceEntities returns a value with other ids, also where it holds them as numbers.
func ReplaceEntities(v value.Value, ids map[ecs.Entity]ecs.Entity) value.Value {
	switch e := ids[v.Entity()]; {
	case e != 0 && v.Kind() == value.Entity:
		return value.OfEntity(e)
	case e != 0:
		return value.OfNumber(float64(e))
	}
	return v.Map(func(item value.Value) value.Value { return ReplaceEntities(item, ids) })
}
