package core

import (
	"slices"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/storage"
)

// This file tells observers and hooks of new entities, at once or when a system returns.

// An arrival is a new entity, or one with new components, of which observers have yet to be told.
type arrival struct {
	entity Entity
	// layout holds its components. Those that are also in announced need no observers to run.
	layout, announced *storage.Layout
	hooksRan          bool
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
	a.runObservers(OnAdd, spawn.entity, spawn.layout, spawn.announced, spawn.note)
	a.endOperation(operation)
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

// buildUnobserved lets build add components to an entity without running observers,
// and returns what to announce to them afterwards.
func (a *App) buildUnobserved(e Entity, build func(Entity) error) (arrival, error) {
	onAdd, before := a.observers[OnAdd], a.world.layoutOf(e)
	a.observers[OnAdd] = nil
	err := build(e)
	a.observers[OnAdd] = onAdd
	return arrival{entity: e, announced: before, layout: a.world.layoutOf(e), hooksRan: true}, err
}

// createAroundHooks is create for a world with spawn hooks, which expect an entity
// that has nothing but its name. The other components are added after they have run.
func (c *Commands) createAroundHooks(at, end int) arrival {
	w, app := c.world, c.world.app
	// rest is the first command after the spawn and, if one follows directly, the insert of its name.
	rest := at + 1
	if rest < end && c.queue[rest].isInitial(&c.queue[at]) && int(c.queue[rest].typ) == w.builtin.name.ID {
		rest++
	}
	w.store.FlushStaged()
	table, _ := c.tableFor(c.queue[at:rest])
	e := c.create(c.queue[at:rest], table, nil)
	spawn := app.noteSpawn(e, table.Layout, nil)
	app.announceArrival(spawn)
	built, _ := app.buildUnobserved(e, func(Entity) error {
		for i := rest; i < end; i++ {
			if !c.queue[i].isInitial(&c.queue[at]) {
				continue
			}
			if err := c.apply(i); err != nil {
				app.commandFailed(err, c.queue[at:i+1])
			}
			c.queue[i].op = opDone
		}
		return nil
	})
	built.note = spawn.note
	return built
}
