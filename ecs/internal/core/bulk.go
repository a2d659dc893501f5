package core

import (
	"fmt"
	"slices"
)

// Each function here gives the same world as a loop of single changes. If nobody needs to
// be told of each entity, it does the work for a whole table at once.

// SpawnMany creates count entities with the same components, and returns them.
func (w *World) SpawnMany(count int, components ...any) ([]Entity, error) {
	if count < 0 {
		return nil, fmt.Errorf("cannot spawn %d entities: the count must not be negative", count)
	}
	if err := w.checkRoom(min(count, w.app.config.MaxEntities+1)); err != nil {
		return nil, err
	}
	entities := make([]Entity, 0, count)
	// The first is spawned singly, to be copied. With observers, all of them are.
	for len(entities) < count && (len(entities) == 0 || w.app.HasObservers()) {
		e, err := w.Spawn(components...)
		if err != nil {
			return entities, err
		}
		entities = append(entities, e)
	}
	if len(entities) == count {
		return entities, nil
	}
	table, row := w.store.Locate(entities[0])
	w.store.SpawnCopies(table, count-1, w.addTick())
	entities = append(entities, table.Entities[row+1:]...)
	for i := 1; i < count && w.app.notes.activity; i++ {
		w.app.noteSpawn(entities[i], table.Layout, w.app.spawnCache.required)
	}
	return entities, nil
}

// DespawnAll removes every entity that a query matches, in the query's order.
func (w *World) DespawnAll(q *Query) error {
	if err := w.prepareToMoveRows("despawn"); err != nil {
		return err
	}
	q.refresh()
	if w.app.HasObservers() || len(w.store.Relations()) > 0 || slices.ContainsFunc(q.matches, w.needsSingleDespawns) {
		return w.despawnEach(q.entities())
	}
	for _, match := range q.matches {
		table := match.Table
		// If only the despawn log will hear of them, skip those that it would not keep.
		first := 0
		if len(w.app.removals) == 0 && !w.app.notes.activity {
			first = max(0, table.Len()-maxDespawnsLogged)
		}
		for _, e := range table.Entities[first:] {
			w.recordDespawn(e, w.store.Pool.At(e), true)
		}
		w.store.DespawnTable(table)
	}
	return nil
}

func (w *World) needsSingleDespawns(match *Match) bool {
	table := match.Table
	return table.Len() > 0 && (len(match.rowTerms) > 0 || table.Has(w.builtin.parent) || table.Has(w.builtin.children))
}

// despawnEach despawns those of the entities that have not gone with an earlier one.
func (w *World) despawnEach(entities []Entity) error {
	for _, e := range entities {
		if !w.Valid(e) {
			continue
		}
		if err := w.Despawn(e); err != nil {
			return err
		}
	}
	return nil
}

// entities lists the entities that match. Unlike a loop, it marks nothing as changed.
func (q *Query) entities() (entities []Entity) {
	for _, match := range q.matches {
		for row, e := range match.Table.Entities {
			if q.passes(match, row) {
				entities = append(entities, e)
			}
		}
	}
	return entities
}
