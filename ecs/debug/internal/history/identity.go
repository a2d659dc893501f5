package history

import (
	"cmp"
	"slices"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/core"
)

// An Identity says which entity is meant in a way that outlasts a change of code.
// An id does not: one more spawn early on shifts all the later ones.
type Identity struct {
	// Entity is its id in the run in which it was last found.
	Entity ecs.Entity `json:"entity"`
	// Name is set if no other entity had the same.
	Name  string `json:"name,omitempty"`
	Birth Birth  `json:"birth,omitzero"`
}

// Identities tells who the entities and systems at a cursor are, and finds them again under other code.
type Identities struct {
	cursor *Cursor
	births birthLog
}

// Identify describes an entity of the world on show.
func (i *Identities) Identify(e ecs.Entity) Identity {
	id := Identity{Entity: e, Birth: i.births.of(e, i.cursor.now)}
	if name := i.cursor.World().Name(e); onlyOneNamed(i.cursor.World(), name) == e {
		id.Name = name
	}
	return id
}

// Find returns the entity of the world on show that has an identity, which may
// come from another timeline. It reports false unless it is sure.
func (i *Identities) Find(id Identity) (ecs.Entity, bool) {
	w := i.cursor.World()
	born := i.births.find(id.Birth, i.cursor.now)
	if w.Valid(born) && (id.Name == "" || w.Name(born) == id.Name) {
		return born, true
	}
	named := onlyOneNamed(w, id.Name)
	return named, named != 0
}

// SpawnedAt returns the position just after the turn that spawned an entity, or that
// of the edit which did. It reports false for one that has long been despawned.
func (i *Identities) SpawnedAt(e ecs.Entity) (inspect.Position, bool) {
	batch, known := i.births.batchOf(e, i.cursor.now)
	return batch.at.Position, known
}

// onlyOneNamed returns zero unless exactly one entity has the name.
func onlyOneNamed(w *inspect.World, name string) (found ecs.Entity) {
	if name == "" {
		return 0
	}
	for e, other := range w.Names() {
		if other != name {
			continue
		}
		if found != 0 {
			return 0
		}
		found = e
	}
	return found
}

// identifySubjects notes who the entities and systems of an edit are. The world on show is the one before it.
func (i *Identities) identifySubjects(edit *Edit) {
	edit.Entities, edit.Systems = nil, nil
	for _, label := range []string{edit.System, edit.Other} {
		if id := (*core.World)(i.cursor.World()).IdentifySystem(label); id.Count > 0 {
			edit.Systems = append(edit.Systems, id)
		}
	}
	for _, e := range appendEntities([]ecs.Entity{edit.Path.Entity, edit.Target}, edit.Value) {
		if i.cursor.World().Valid(e) && !slices.ContainsFunc(edit.Entities, func(id Identity) bool { return id.Entity == e }) {
			edit.Entities = append(edit.Entities, i.Identify(e))
		}
	}
	if len(edit.Entities)+len(edit.Systems) > 0 {
		edit.Text = i.cursor.World().Describe(edit.Edit)
	}
}

// translate gives an edit that was made under other code the ids and labels of this
// run. If it is unsure of any, the edit stays foreign, and so is left out.
func (i *Identities) translate(edit *Edit) {
	if edit.Path.Entity != 0 && len(edit.Entities) == 0 {
		return // it comes from a recording that holds only ids
	}
	ids, entities := map[ecs.Entity]ecs.Entity{}, slices.Clone(edit.Entities)
	for at, id := range entities {
		found, sure := i.Find(id)
		if !sure {
			return
		}
		ids[id.Entity], entities[at].Entity = found, found
	}
	labels, systems := map[string]string{}, slices.Clone(edit.Systems)
	for at, id := range systems {
		found := (*core.World)(i.cursor.World()).FindSystem(id)
		if found == nil {
			return
		}
		labels[id.Label], systems[at].Label = found.Label, found.Label
	}
	edit.Entities, edit.Systems, edit.Foreign = entities, systems, false
	edit.System, edit.Other = cmp.Or(labels[edit.System], edit.System), cmp.Or(labels[edit.Other], edit.Other)
	edit.Path.Entity = cmp.Or(ids[edit.Path.Entity], edit.Path.Entity)
	edit.Target = cmp.Or(ids[edit.Target], edit.Target)
	edit.Value = ReplaceEntities(edit.Value, ids)
}

// appendEntities appends the ids within a value. Scripts keep ids as numbers, so
// any number that could be one counts.
func appendEntities(found []ecs.Entity, v inspect.Value) []ecs.Entity {
	if v.Entity().Generation() > 0 {
		return append(found, v.Entity())
	}
	for _, item := range v.All() {
		found = appendEntities(found, item)
	}
	return found
}

// ReplaceEntities returns a value with other ids, also where it holds them as numbers.
func ReplaceEntities(v inspect.Value, ids map[ecs.Entity]ecs.Entity) inspect.Value {
	switch e := ids[v.Entity()]; {
	case e != 0 && v.Kind() == inspect.Entity:
		return inspect.OfEntity(e)
	case e != 0:
		return inspect.OfNumber(float64(e))
	case v.Len() == 0:
		return v
	}
	names, items := make([]string, v.Len()), make([]inspect.Value, v.Len())
	for i := range items {
		names[i], items[i] = v.Item(i)
		items[i] = ReplaceEntities(items[i], ids)
	}
	if v.Kind() == inspect.List {
		return inspect.OfList(items)
	}
	return inspect.OfObject(names, items)
}

// Counterparts pairs the entities of one of the timeline's worlds with those on show
// in another timeline, which runs other code. An entity that has no sure match is left out.
func (i *Identities) Counterparts(w *inspect.World, other *Timeline) map[ecs.Entity]ecs.Entity {
	pairs, taken := map[ecs.Entity]ecs.Entity{}, map[ecs.Entity]bool{}
	pair := func(mine, theirs ecs.Entity) {
		if pairs[mine] == 0 && !taken[theirs] && w.Valid(mine) && other.World().Valid(theirs) {
			pairs[mine], taken[theirs] = theirs, true
		}
	}
	i.births.match(&other.births, i.cursor.momentAt(w.Position()), other.now, pair)
	theirNames := uniqueNames(other.World())
	for name, e := range uniqueNames(w) {
		pair(e, theirNames[name])
	}
	return pairs
}

// uniqueNames maps each name to its entity, or to zero if several have it.
func uniqueNames(w *inspect.World) map[string]ecs.Entity {
	names := map[string]ecs.Entity{}
	for e, name := range w.Names() {
		if _, shared := names[name]; shared {
			e = 0
		}
		names[name] = e
	}
	return names
}
