package core

import (
	"slices"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/declare"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/storage"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
)

// This file tells observers and hooks of new entities, at once or when a system returns.

// An arrival is a new entity, or one with new components, whose observers have not run yet.
type arrival struct {
	entity Entity
	// layout holds its components, and announced those whose observers have run already.
	layout, announced *storage.Layout
	hooksRan          bool
	// note is the id of its Spawned note.
	note int
}

// noteSpawn tells the listener of a new entity, and returns what to announce to observers.
func (a *App) noteSpawn(e Entity, layout *storage.Layout, required []requirement) arrival {
	observed := len(a.observers[declare.OnSpawn]) > 0 || a.observes(declare.OnAdd, layout, nil)
	spawn := arrival{entity: e, layout: layout, note: a.noteChange(trace.Spawned, e, nil, observed)}
	a.noteRequired(e, required)
	a.noteEffect(Effect{To: layout})
	return spawn
}

// announceArrival runs the spawn hooks and the OnAdd observers of an arrival.
func (a *App) announceArrival(spawn arrival) {
	if !a.HasObservers() || !a.world.Valid(spawn.entity) {
		return
	}
	operation := a.beginOperation()
	if !spawn.hooksRan {
		a.runHooks(declare.OnSpawn, spawn.entity, spawn.note)
	}
	a.runObservers(declare.OnAdd, spawn.entity, spawn.layout, spawn.announced, spawn.note)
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

// withoutObservers lets insert add components to an entity without running observers, and
// returns what to announce to them afterwards. note is the id of the note that they give as their cause.
func (a *App) withoutObservers(e Entity, note int, insert func()) arrival {
	onAdd, before := a.observers[declare.OnAdd], a.world.layoutOf(e)
	a.observers[declare.OnAdd] = nil
	insert()
	a.observers[declare.OnAdd] = onAdd
	return arrival{entity: e, announced: before, layout: a.world.layoutOf(e), hooksRan: true, note: note}
}

// InsertTogether lets insert add components to an entity, and runs the observers once it has them all.
func (w *World) InsertTogether(e Entity, insert func()) {
	w.app.announceArrival(w.app.withoutObservers(e, 0, insert))
}
