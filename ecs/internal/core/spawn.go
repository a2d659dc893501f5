package core

import (
	"fmt"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/storage"
)

// A new entity goes straight into the table for all of its components, so that its
// row is written once. For observers, that makes the whole spawn one operation.

// checkRoom returns an error if the world cannot take that many more entities.
func (w *World) checkRoom(entities int) error {
	if w.store.Pool.Alive+w.app.commands.pendingSpawns+entities > w.app.config.MaxEntities {
		return fullError(w.app.config.MaxEntities)
	}
	return nil
}

// A fullError holds the limit on entities that a spawn would pass.
type fullError int

func (limit fullError) Error() string {
	return fmt.Sprintf("the world is full: it holds at most %d entities. Despawn those that are done", int(limit))
}

// Spawn creates an entity at once, with components that are given as Go values.
func (w *World) Spawn(components ...any) (Entity, error) {
	if err := w.prepareToMoveRows("spawn"); err != nil {
		return 0, err
	}
	if err := w.checkRoom(1); err != nil {
		return 0, err
	}
	cache := &w.app.spawnCache
	if !cache.fits(components, w.store.Epoch) {
		if err := cache.fill(w, components); err != nil {
			return 0, err
		}
	}
	table := cache.table
	e, row := w.store.Spawn(table, w.addTick())
	for i, column := range cache.columns {
		column.Type.Unbox(column.At(row), components[i])
		resetCompanion(table, row, column.Type)
	}
	for _, r := range cache.required {
		r.write(table, row)
	}
	if w.app.announcesChanges() {
		w.app.announceArrival(w.app.noteSpawn(e, table.Layout, cache.required))
	}
	return e, nil
}

// SpawnWith creates an entity and lets build add its components one by one. The
// observers run once it has them all.
func (w *World) SpawnWith(build func(Entity) error) (Entity, error) {
	e, err := w.Spawn()
	if err != nil {
		return 0, err
	}
	spawn, err := w.app.buildUnobserved(e, build)
	w.app.announceArrival(spawn)
	return e, err
}

// spawn applies the spawn command at one index, with the entity's commands that follow it directly.
func (c *Commands) spawn(at int) {
	end := at + 1
	for end < len(c.queue) && c.queue[end].spawn == c.queue[at].spawn {
		end++
	}
	app := c.world.app
	if len(app.observers[OnSpawn]) > 0 {
		app.announceArrival(c.createAroundHooks(at, end))
		return
	}
	table, required := c.tableFor(c.queue[at:end])
	e := c.create(c.queue[at:end], table, required)
	if app.announcesChanges() {
		app.announceArrival(app.noteSpawn(e, table.Layout, required))
	}
}

// spawnEarly applies a spawn command while its system still runs. The row goes into
// a staging table, so that no column moves, and observers wait until the system returns.
func (c *Commands) spawnEarly(at, end int) {
	w, app := c.world, c.world.app
	if len(app.observers[OnSpawn]) > 0 && w.rowsMayMove() {
		// Hooks run at once if they can, and then the row is not staged.
		c.announceLater(c.createAroundHooks(at, end))
		return
	}
	home, required := c.tableFor(c.queue[at:end])
	table := w.store.Stage(home)
	e := c.create(c.queue[at:end], table, required)
	if app.announcesChanges() {
		spawn := app.noteSpawn(e, table.Layout, required)
		if len(app.observers[OnAdd])+len(app.observers[OnSpawn]) > 0 {
			c.announceLater(spawn)
		}
	}
}

// isInitial reports whether cmd helps to decide which components spawn's entity starts
// with: whether it is an insert or a remove for that entity.
func (cmd *command) isInitial(spawn *command) bool {
	return cmd.spawn == spawn.spawn && (cmd.op == opInsert || cmd.op == opRemove)
}

// tableFor returns the table for the entity that commands[0] spawns, and the components
// in it that are there only because others require them.
func (c *Commands) tableFor(commands []command) (table *storage.Table, required []requirement) {
	w := c.world
	table = w.store.Tables[0]
	for i := 1; i < len(commands); i++ {
		cmd := &commands[i]
		if !cmd.isInitial(&commands[0]) {
			continue
		}
		t, wanted := w.types.All[cmd.typ], cmd.op == opInsert
		if table.Has(t) != wanted {
			table = w.store.Toggle(table, t)
		}
		if len(required) > 0 {
			required = withoutRequirement(required, t)
		}
		if wanted && len(t.Requires) > 0 {
			table, required = w.withRequired(table, t, required)
		}
	}
	return table, required
}

// create spawns the entity of commands[0] in table, and marks its commands as done.
func (c *Commands) create(commands []command, table *storage.Table, required []requirement) Entity {
	w, spawn := c.world, &commands[0]
	e, row := w.store.Spawn(table, w.addTick())
	for i := 1; i < len(commands); i++ {
		cmd := &commands[i]
		if !cmd.isInitial(spawn) {
			continue
		}
		if cmd.op == opInsert {
			payload := c.payloads[cmd.typ]
			// There is no column if a later command has removed the component again.
			if column := payload.Type.ColumnIn(table.Index); column != nil {
				column.Type.Store(column.At(row), payload.At(int(cmd.row)))
				resetCompanion(table, row, column.Type)
			}
		}
		cmd.op = opDone
	}
	for _, r := range required {
		r.write(table, row)
	}
	spawn.op, spawn.entity = opDone, e
	c.pendingSpawns--
	return e
}
