package inspect

import (
	"context"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/core"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/storage"
)

// A Guest is a system that a [Host] has added. Its methods declare its parameters.
type Guest struct {
	app    *core.App
	system *core.System
}

// AddSystem adds a system with the Name, Schedule, Source, Constraints and Async
// of about. It counts as [App.Opaque]. run may return a [Failure].
func (h *Host) AddSystem(about System, run func(context.Context) error) (Guest, error) {
	s := &core.System{
		Name: about.Name, Schedule: about.Schedule, Source: about.Source, Constraints: about.Constraints,
		Async: about.Async, Opaque: true, Run: run,
	}
	return Guest{h.core(), s}, h.core().NewSystem(s)
}

// Uses declares that the system reads or writes a type.
func (g Guest) Uses(t Type, writes bool) { g.system.Declare(t.t, writes) }

// UsesWorld declares that the system can reach anything.
func (g Guest) UsesWorld() { g.system.UsesWorld = true }

// UsesCommands declares that the system queues commands.
func (g Guest) UsesCommands() { g.system.UsesCommands = true }

// Writer returns the function with which the system sends an event.
func (g Guest) Writer(event Type) (send func(Cell)) {
	channel := g.app.Channel(g.system, event.t, true)
	return func(data Cell) { *(*Cell)(channel.Send()) = data }
}

// Reader returns the function that gives the system its events.
func (g Guest) Reader(event Type) (read func() []Cell) {
	channel := g.app.Channel(g.system, event.t, false)
	return func() []Cell { return storage.Cells[Cell](channel.Read()) }
}

// Removed returns the function that lists who has lost a component since the system last ran.
func (g Guest) Removed(component Type) (read func() []ecs.Entity) {
	log := g.app.RemovalLog(g.system, component.t)
	return func() (entities []ecs.Entity) {
		for _, removal := range log.News(g.system) {
			entities = append(entities, removal.Entity)
		}
		return entities
	}
}

// Terms lists the components of a query by what it wants of them.
type Terms struct{ Reads, Writes, With, Without, Added, Changed []Type }

// Query adds a query to the system.
func (g Guest) Query(terms Terms) (Rows, error) {
	var all []core.Term
	for role, types := range [][]Type{
		core.Reads: terms.Reads, core.Writes: terms.Writes, core.With: terms.With,
		core.Without: terms.Without, core.Added: terms.Added, core.Changed: terms.Changed,
	} {
		for _, t := range types {
			all = append(all, core.Term{Type: t.t, Role: core.Role(role)})
		}
	}
	query, err := g.app.NewQuery(g.system, all)
	return Rows{query}, err
}

// Rows are the entities that match a query of a [Guest].
type Rows struct{ query *core.Query }

// Count returns the number of rows, but may stop counting once it has reached enough.
func (r Rows) Count(enough int) int { return r.query.Count(enough) }

// Loop begins a query loop. next visits a row and gives its entity, or zero at the
// end. stop leaves the loop early. Neither may be called once the system has returned.
func (r Rows) Loop() (next func() ecs.Entity, stop func()) {
	loop, open := r.query.Rows(), true
	var waiting []ecs.Entity
	next = func() (e ecs.Entity) {
		if open && len(waiting) == 0 {
			if open = loop.Next(); open {
				waiting = loop.Entities()
			}
		}
		if open {
			e, waiting = waiting[0], waiting[1:]
		}
		return e
	}
	stop = func() {
		if open {
			open = false
			loop.End()
		}
	}
	return next, stop
}
