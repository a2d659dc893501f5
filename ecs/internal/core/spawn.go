package core

import (
	"fmt"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/declare"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/storage"
)

// Every entity is created by World.spawn, which reads from top to bottom. It has two
// callers, and they differ only in where the values come from: World.Spawn has them as
// its arguments, and Commands.spawn finds them in the queue.

// A draft says which components a new entity starts with.
type draft struct {
	// table is the one for all of them, so that the entity's row is written only once.
	table *storage.Table
	// required lists those that are there only because others require them.
	required []requirement
}

// insert adds a component to a draft, with those that it requires.
func (d *draft) insert(w *World, t *storage.Type) {
	if !d.table.Has(t) {
		d.table = w.store.Toggle(d.table, t)
	}
	d.required = withoutRequirement(d.required, t)
	if len(t.Requires) > 0 {
		d.table, d.required = w.withRequired(d.table, t, d.required)
	}
}

// remove takes a component out of a draft again.
func (d *draft) remove(w *World, t *storage.Type) {
	if d.table.Has(t) {
		d.table = w.store.Toggle(d.table, t)
	}
	d.required = withoutRequirement(d.required, t)
}

// A timing says when an entity is spawned.
type timing uint8

const (
	// inTurn means that rows may move and observers may run.
	inTurn timing = iota
	// early means that a system has asked for the id, and may hold pointers into the tables.
	early
)

// spawn creates an entity. fill writes the given values into its row. insertRest is nil,
// unless some components have to wait until the spawn hooks have run.
func (w *World) spawn(d *draft, when timing, fill func(*storage.Table, int), insertRest func()) Entity {
	app := w.app

	// 1. Choose the table. No column may move under a system, so an early entity waits in a staging table.
	table := d.table
	if when == early && insertRest == nil {
		table = w.store.Stage(table)
	}

	// 2. Take an id and a row, and fill the row.
	e, row := w.store.Spawn(table, w.addTick())
	fill(table, row)
	for _, r := range d.required {
		r.write(table, row)
	}
	if !app.announcesChanges() {
		return e
	}

	// 3. Tell the debugger.
	news := app.noteSpawn(e, table.Layout, d.required)

	// 4. Run the hooks first, if components are waiting for them.
	if insertRest != nil {
		app.announceArrival(news)
		news = app.withoutObservers(e, news.note, insertRest)
	}

	// 5. Run the observers, which see all of this as one operation. Those of an early entity wait until the system returns.
	if when == inTurn {
		app.announceArrival(news)
	} else if len(app.observers[declare.OnAdd])+len(app.observers[declare.OnSpawn]) > 0 {
		app.commands.announceLater(news)
	}
	return e
}

// Spawn creates an entity at once, with components that are given as Go values.
func (w *World) Spawn(components ...any) (Entity, error) {
	if err := w.prepareToMoveRows("spawn"); err != nil {
		return 0, err
	}
	if err := w.checkRoom(1); err != nil {
		return 0, err
	}
	latest := &w.app.spawnCache
	if !latest.fits(components, w.store.Epoch) {
		if err := latest.fill(w, components); err != nil {
			return 0, err
		}
	}
	return w.spawn(&latest.draft, inTurn, func(table *storage.Table, row int) {
		for i, column := range latest.columns {
			column.Type.Unbox(column.At(row), components[i])
			resetCompanion(table, row, column.Type)
		}
	}, nil), nil
}

// checkRoom returns an error if the world cannot take that many more entities.
func (w *World) checkRoom(entities int) error {
	if w.store.Pool.Alive+w.app.commands.pendingSpawns+entities > w.app.config.MaxEntities {
		return fullError(w.app.config.MaxEntities)
	}
	return nil
}

// A fullError holds the limit on entities that a spawn would pass. With fmt.Errorf in its
// place, checkRoom would be too large for the compiler to inline.
type fullError int

func (limit fullError) Error() string {
	return fmt.Sprintf("the world is full: it holds at most %d entities. Despawn those that are done", int(limit))
}
