package inspect

import (
	"context"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/declare"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/core"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/storage"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
)

// A Guest is a system that a [Host] has added. Its methods declare its parameters.
type Guest struct {
	app    *core.App
	system *core.System
}

// AddSystem adds a system with the Name, Variable, Source, Schedule or On, Constraints,
// Set, Chained and Async of about. An On of [declare.OnAdd], [declare.OnRemove] or [declare.OnEvent] makes it an
// observer. It counts as [App.Opaque]. run may return a [trace.Failure].
func (h *Host) AddSystem(about System, run func(context.Context) error) (Guest, error) {
	s := &core.System{
		Name: about.Name, Variable: about.Variable, Source: about.Source, Schedule: about.Schedule, On: about.On,
		Constraints: about.Constraints, Set: about.Set, Chained: about.Chained, Async: about.Async, Opaque: true, Guest: true, Run: run,
	}
	guest := Guest{h.core(), s}
	if err := h.core().NewSystem(s); err != nil || s.Schedule != Observer {
		return guest, err
	}
	kind := storage.Component
	if s.On.Kind == declare.OnEvent {
		kind = storage.Event
	}
	types := h.core().World().Types()
	observed := types.Exact(kind, s.On.Subject)
	if observed == nil {
		return guest, unknown("there is no "+kind.String(), s.On.Subject, types.Names(kind))
	}
	return guest, h.core().AddObserver(s, s.On.Kind, observed)
}

// Uses declares that the system reads or writes a type: a resource as Res and ResMut do,
// or anything else that it reaches through the world.
func (g Guest) Uses(t Type, writes bool) {
	if t.t.Kind == storage.Resource {
		g.system.DeclareResource(t.t, writes)
	} else {
		g.system.Declare(core.Param{Kind: "touches", Type: t.t, Access: core.AccessTo(writes)})
	}
}

// UsesWorld declares that the system can reach anything.
func (g Guest) UsesWorld() { g.system.Declare(core.Param{Kind: "GetWorld", Access: core.ReachesWorld}) }

// TouchesOnly declares that the system uses the world only for the types given to [Guest.Uses].
func (g Guest) TouchesOnly() { g.system.TouchesOnly = true }

// UsesCommands declares that the system queues commands.
func (g Guest) UsesCommands() {
	g.system.Declare(core.Param{Kind: "Commands", Access: core.QueuesCommands})
}

// Relations declares that the system follows the links of a relation.
func (g Guest) Relations(relation Type) {
	g.system.Declare(core.Param{Kind: "Relations", Type: relation.t, Access: core.ReadsType})
}

// Trigger declares that the observer reads [Host.Trigger].
func (g Guest) Trigger() { g.system.Declare(core.Param{Kind: "Trigger"}) }

// Gizmos returns the function with which the system draws.
func (g Guest) Gizmos() (draw func(trace.Gizmo)) { return g.app.Gizmos(g.system) }

// Local gives the system a value of its own. [Host.Cell] reaches it.
func (g Guest) Local(initial value.Value) Type {
	return Type{g.app.NewLocal(g.system, func(name string) *storage.Type {
		t, _ := g.app.World().Types().Define(storage.Local, name, initial) // The name is free, so this cannot fail.
		return t
	}).Type}
}

// RunIf adds a condition, which the debugger calls by that name. Conditions are asked in
// the order added. Declare its parameters on the same Guest. holds may return a [trace.Failure].
func (g Guest) RunIf(name string, holds func() (bool, error)) {
	g.system.Conditions = append(g.system.Conditions, core.Condition{Name: name, Holds: holds})
}

// Every adds the condition of [ecs.Every].
func (g Guest) Every(seconds float64) error { return g.app.World().Every(g.system, seconds) }

// InState adds the condition of [ecs.InState].
func (g Guest) InState(state Type, value string) error {
	return g.app.World().InState(g.system, state.state(g.app), value)
}

// Writer returns the function with which the system sends an event.
func (g Guest) Writer(event Type) (send func(value.Dynamic)) {
	channel := g.app.Channel(g.system, event.t, true)
	return func(data value.Dynamic) { *(*value.Dynamic)(channel.Send()) = data }
}

// Reader returns the function that gives the system its events.
func (g Guest) Reader(event Type) (read func() []value.Dynamic) {
	channel := g.app.Channel(g.system, event.t, false)
	return func() []value.Dynamic { return storage.Cells[value.Dynamic](channel.Read()) }
}

// Removed returns the function that lists who has lost a component since the system last ran.
func (g Guest) Removed(component Type) (read func() []ecs.Entity) {
	log := g.app.RemovalLog(g.system, component.t)
	return func() (entities []ecs.Entity) {
		for _, removal := range log.Unseen(g.system) {
			entities = append(entities, removal.Entity)
		}
		return entities
	}
}

// Select adds a query to the system.
func (g Guest) Select(terms ...Term) (Rows, error) {
	resolved, err := (*World)(g.app.World()).resolve(terms)
	if err != nil {
		return Rows{}, err
	}
	query, err := g.app.NewQuery(g.system, resolved)
	return Rows{query}, err
}

// Rows are the entities that match a query of a [Guest].
type Rows struct{ query *core.Query }

// Count returns the number of rows, but may stop counting once it has reached enough.
func (r Rows) Count(enough int) int { return r.query.Count(enough) }

// Get visits one entity's row, and reports whether it has one.
func (r Rows) Get(e ecs.Entity) bool {
	match, _ := r.query.Get(e)
	return match != nil
}

// Loop begins a query loop. next visits a row and gives its entity, or zero at the
// end. stop leaves the loop early. Neither may be called once the system has returned.
func (r Rows) Loop() (next func() ecs.Entity, stop func()) { return entitiesOf(r.query.Rows()) }

// Lookup is Loop for a caller that only fetches rows, and runs none of the system's
// code in between. A debugger does not step through it.
func (r Rows) Lookup() (next func() ecs.Entity, stop func()) { return entitiesOf(r.query.Lookup()) }

func entitiesOf(loop core.Loop) (next func() ecs.Entity, stop func()) {
	open := true
	var waiting []ecs.Entity
	next = func() (e ecs.Entity) {
		if open && len(waiting) == 0 {
			open = loop.Next()
			if open {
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
