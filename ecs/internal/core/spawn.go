package core

import (
	"fmt"
	"slices"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/storage"
)

// A new entity goes straight into the table for all of its components, so that its
// row is written once. For observers, that makes the whole spawn one operation.

// checkRoom returns an error if the world cannot take that many more entities.
func (w *World) checkRoom(entities int) error {
	if w.store.Pool.Alive+w.app.commands.pendingSpawns+entities > w.app.config.MaxEntities {
		return errFull(w.app.config.MaxEntities)
	}
	return nil
}

type errFull int

func (limit errFull) Error() string {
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
	if w.app.isWatched() {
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

// buildUnobserved lets build add components to an entity without running observers,
// and returns what to announce to them afterwards.
func (a *App) buildUnobserved(e Entity, build func(Entity) error) (arrival, error) {
	onAdd, before := a.observers[OnAdd], a.world.layoutOf(e)
	a.observers[OnAdd] = nil
	err := build(e)
	a.observers[OnAdd] = onAdd
	return arrival{entity: e, observed: before, layout: a.world.layoutOf(e), hooksRan: true}, err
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
	table := c.tableFor(c.queue[at:end])
	e, required := c.create(c.queue[at:end], table)
	if app.isWatched() {
		app.announceArrival(app.noteSpawn(e, table.Layout, required))
	}
}

// spawnEarly applies a spawn command while its system still runs. The row goes into
// a staging table, so that no column moves, and observers wait until the system returns.
func (c *Commands) spawnEarly(at, end int) {
	w, app := c.world, c.world.app
	if len(app.observers[OnSpawn]) > 0 && w.rowsMayMove() {
		c.announceLater(c.createAroundHooks(at, end))
		return
	}
	table := w.store.Stage(c.tableFor(c.queue[at:end]))
	e, required := c.create(c.queue[at:end], table)
	if app.isWatched() {
		spawn := app.noteSpawn(e, table.Layout, required)
		if len(app.observers[OnAdd])+len(app.observers[OnSpawn]) > 0 {
			c.announceLater(spawn)
		}
	}
}

func (c *Commands) announceLater(spawn arrival) {
	c.early = append(c.early, spawn)
	c.unannounced++
}

// announceAmong runs the observers that are waiting for any of those entities now. It
// is called before a removal, so that OnRemove never comes before OnAdd.
func (c *Commands) announceAmong(entities []Entity) {
	for i := 0; i < len(c.early) && c.unannounced > 0; i++ {
		if slices.Contains(entities, c.early[i].entity) {
			c.announceEarly(i)
		}
	}
}

// announceEarly runs the observers of one entity that ID has created, unless they have run.
func (c *Commands) announceEarly(i int) {
	if spawn := c.early[i]; spawn.entity != 0 {
		c.early[i].entity = 0
		c.unannounced--
		c.world.app.announceArrival(spawn)
	}
}

// isInitial reports whether cmd is an insert or a remove for the entity that spawn creates.
func (cmd *command) isInitial(spawn *command) bool {
	return cmd.spawn == spawn.spawn && (cmd.op == opInsert || cmd.op == opRemove)
}

// tableFor returns the table for the entity that commands[0] spawns.
func (c *Commands) tableFor(commands []command) *storage.Table {
	w := c.world
	table := w.store.Tables[0]
	for i := 1; i < len(commands); i++ {
		cmd := &commands[i]
		if !cmd.isInitial(&commands[0]) {
			continue
		}
		t, inserts := w.types.All[cmd.typ], cmd.op == opInsert
		if table.Has(t) != inserts {
			table = w.store.Toggle(table, t)
		}
		if inserts && len(t.Requires) > 0 {
			table, _ = w.withRequired(table, t, nil)
		}
	}
	return table
}

// create spawns the entity of commands[0] in table, and marks its commands as done.
// It returns the components that the entity has only because others require them.
func (c *Commands) create(commands []command, table *storage.Table) (Entity, []requirement) {
	w, spawn := c.world, &commands[0]
	var required []requirement
	if w.builtin.hasRequirements {
		required = c.requiredBy(commands)
	}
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
	return e, required
}

// requiredBy goes through a spawn's commands in order, as tableFor does, and returns
// the required components that no later command replaces or removes.
func (c *Commands) requiredBy(commands []command) (required []requirement) {
	w := c.world
	table := w.store.Tables[0]
	for i := 1; i < len(commands); i++ {
		cmd := &commands[i]
		if !cmd.isInitial(&commands[0]) {
			continue
		}
		t, inserts := w.types.All[cmd.typ], cmd.op == opInsert
		required = slices.DeleteFunc(required, func(r requirement) bool { return r.Type == t })
		if table.Has(t) != inserts {
			table = w.store.Toggle(table, t)
		}
		if inserts {
			table, required = w.withRequired(table, t, required)
		}
	}
	return required
}

// createAroundHooks is create for a world with spawn hooks, which expect an entity
// that has nothing but its name. The other components are added after they have run.
func (c *Commands) createAroundHooks(at, end int) arrival {
	w, app := c.world, c.world.app
	named := at + 1
	if named < end && c.queue[named].isInitial(&c.queue[at]) && int(c.queue[named].typ) == w.builtin.name.ID {
		named++
	}
	w.store.FlushStaged()
	table := c.tableFor(c.queue[at:named])
	e, _ := c.create(c.queue[at:named], table)
	spawn := app.noteSpawn(e, table.Layout, nil)
	app.announceArrival(spawn)
	built, _ := app.buildUnobserved(e, func(Entity) error {
		for i := named; i < end; i++ {
			if !c.queue[i].isInitial(&c.queue[at]) {
				continue
			}
			if err := c.apply(i); err != nil {
				app.commandFailed(err)
			}
			c.queue[i].op = opDone
		}
		return nil
	})
	built.note = spawn.note
	return built
}

// An arrival is a new entity, or one with new components, of which observers have yet to be told.
type arrival struct {
	entity Entity
	// layout holds its components, and observed those whose observers need not run.
	layout, observed *storage.Layout
	hooksRan         bool
	// note is the id of its Spawned note.
	note int
}

// noteSpawn tells the listener of a new entity, and returns what to announce to observers.
func (a *App) noteSpawn(e Entity, layout *storage.Layout, required []requirement) arrival {
	observed := len(a.observers[OnSpawn]) > 0 || a.observes(OnAdd, layout, nil)
	spawn := arrival{entity: e, layout: layout, note: a.noteChange(Spawned, e, nil, observed)}
	a.noteRequired(e, required)
	return spawn
}

// announceArrival runs the spawn hooks and the OnAdd observers of an arrival.
func (a *App) announceArrival(spawn arrival) {
	if !a.HasObservers() || !a.world.Valid(spawn.entity) {
		return
	}
	operation := a.beginOperation()
	if !spawn.hooksRan {
		a.runHooks(OnSpawn, spawn.entity, spawn.note)
	}
	a.runObservers(OnAdd, spawn.entity, spawn.layout, spawn.observed, spawn.note)
	a.endOperation(operation)
}
