package inspect

import (
	"context"
	"fmt"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/declare"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/core"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/storage"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
)

// ComponentOptions say more about a component that a [Host] has defined.
type ComponentOptions struct {
	// Requires lists the components that are inserted with it, with their defaults, where they are missing.
	Requires []Type
	// EntityFields names the fields that hold an entity, or a list of them.
	EntityFields []string
	// Transient keeps it out of saved scenes.
	Transient bool
}

// SetDefaultView says how many world units are in view while no entity has a camera.
func (h *Host) SetDefaultView(width, height float64) {
	backdrop := h.core().World().Backdrop()
	backdrop.ViewWidth, backdrop.ViewHeight = width, height
}

// Configure sets a component's options.
func (h *Host) Configure(component Type, options ComponentOptions) error {
	t := component.t
	t.EntityFields, t.Transient = options.EntityFields, options.Transient
	for _, required := range options.Requires {
		cell := required.t.Make(1)
		required.t.Reset(cell)
		if err := h.core().World().Require(t, storage.Requirement{Type: required.t, Value: cell}); err != nil {
			return err
		}
	}
	return nil
}

// DefineState adds a state, whose first value is the initial one. The Type is that of its resource.
func (h *Host) DefineState(name string, values []string) (Type, error) {
	state, err := h.core().DefineState(name, values)
	if err != nil {
		return Type{}, err
	}
	return Type{state.Type}, nil
}

// State returns the current value of a state.
func (h *Host) State(state Type) string {
	return h.core().World().StateValue(state.state(h.core())).Current
}

// SetState queues a request to change a state. It panics with an error if there is no such value.
func (h *Host) SetState(state Type, value string) {
	h.core().Commands().SetState(state.state(h.core()), value)
}

// DespawnOnExit queues a mark on the entity, so that it is despawned when a state leaves a value.
func (t Target) DespawnOnExit(state Type, value string) {
	t.commands.DespawnOnExit(t.target, state.state(t.commands.World().App()), value)
}

func (t Type) state(app *core.App) *core.State {
	state := app.World().StateOf(t.t)
	if state == nil {
		panic(fmt.Errorf("%s is not a state", t))
	}
	return state
}

// DefineRelation adds a relation. It is an error if a relation or a component has the name.
func (h *Host) DefineRelation(relation Relation) (Type, error) {
	t, err := h.core().World().DefineRelation(relation.Name, storage.RelationRules(relation.Relation))
	return Type{t}, err
}

// Targets returns what an entity is linked to, in the order linked. Do not change the slice.
func (h *Host) Targets(relation Type, source ecs.Entity) []ecs.Entity {
	return h.core().World().Store().Targets(relation.t, source)
}

// Sources returns what is linked to an entity, in the order linked. Do not change the slice.
func (h *Host) Sources(relation Type, target ecs.Entity) []ecs.Entity {
	return h.core().World().Store().Sources(relation.t, target)
}

// Relate queues linking the entity to a target.
func (t Target) Relate(relation Type, target ecs.Entity) {
	t.commands.Relate(t.target, relation.t, target)
}

// Unrelate queues removing the entity's link to a target or, if that is zero, to all.
func (t Target) Unrelate(relation Type, target ecs.Entity) {
	t.commands.Unrelate(t.target, relation.t, target)
}

// Trigger queues running the observers of an event for the entity, which may be zero.
// If it bubbles, it goes on to each ancestor until an observer calls [Host.StopTrigger].
func (t Target) Trigger(event Type, data value.Dynamic, bubbles bool) {
	from := event.mustCell(&data)
	event.t.Move(t.commands.Trigger(t.target, event.t, bubbles), from)
}

// Trigger returns what set the running observer off: where the trigger is, where it
// began, and the event if there is one. The cell is good until the next command.
func (h *Host) Trigger() (entity, origin ecs.Entity, event *value.Dynamic) {
	trigger := h.core().Trigger()
	return trigger.Entity, trigger.Origin, trigger.DynamicEvent()
}

// StopTrigger keeps the running observer's event from bubbling any higher.
func (h *Host) StopTrigger() { h.core().StopTrigger() }

// Hook adds an observer of every spawn ([declare.OnSpawn]) or despawn ([declare.OnDespawn]), and returns
// the function that takes it away. A hook can come and go at any time, and is in no hash.
//
// A spawn hook runs as soon as the entity exists, while that has only its name, and
// may change the world directly. For an id that is taken inside a query loop or an
// observer, it runs when that system returns. A despawn hook runs as OnRemove does.
func (h *Host) Hook(kind declare.OccasionKind, source trace.Source, run func(ecs.Entity) error) (remove func()) {
	return h.core().AddHook(&core.System{
		On: declare.Occasion{Kind: kind}, Source: source,
		Run: func(context.Context) error { return run(h.core().Trigger().Entity) },
	})
}

// NoteWrite tells the debugger that the running system has written a resource which it has not asked for.
func (h *Host) NoteWrite(resource Type) { h.core().NoteWrite(resource.t) }
