package ecs

import (
	"errors"
	"reflect"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/declare"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/core"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/storage"
)

// AddObserver adds a system that takes no turn, but runs inside the change that it
// observes. One of its parameters says which: [OnAdd], [OnRemove] or [On].
//
//	func ignite(added ecs.OnAdd[Burning], commands ecs.Commands) {
//		commands.Entity(added.Entity()).Insert(Smoking{})
//	}
//
// Observers of one change run in the order added. An observer can write values, and
// changes the structure only through [Commands]. Those apply when the change's observers
// have all run, and before the next command of the system that caused it.
func (a *App) AddObserver(observer any, options ...Option) {
	a.add(core.System{On: declare.Occasion{Kind: declare.OnEvent}}, observer, options)
}

// trigger is what the parameters of observers have in common.
type trigger struct{ app *core.App }

// Entity returns the entity that the observer runs for. It is zero for an event that was triggered on none.
func (t trigger) Entity() Entity { return t.app.Trigger().Entity }

func (t *trigger) observe(b binding, param string, kind declare.OccasionKind, subject *storage.Type) {
	if b.system.Schedule != core.Observer {
		panic(errors.New("only an observer can take that. Add this function with AddObserver"))
	}
	check(b.app.AddObserver(b.system, kind, subject))
	b.system.Declare(core.Param{Kind: param, Type: subject})
	t.app = b.app
}

// OnAdd makes an observer run when an entity has gained a T, but not when a T is
// replaced. For a new entity, all of its first components are in place by then.
type OnAdd[T any] struct{ trigger }

func (o *OnAdd[T]) bind(b binding) {
	o.observe(b, "OnAdd", declare.OnAdd, core.MustRegister[T](b.app.World(), storage.Component))
}

// OnRemove makes an observer run when an entity is about to lose its T, by a removal
// or a despawn. It can still read the component.
type OnRemove[T any] struct{ trigger }

func (o *OnRemove[T]) bind(b binding) {
	o.observe(b, "OnRemove", declare.OnRemove, core.MustRegister[T](b.app.World(), storage.Component))
}

// On makes an observer run when an event of type T is triggered. See [Commands.Trigger].
type On[T any] struct{ trigger }

// Event returns the event.
func (o On[T]) Event() T { return *(*T)(o.app.Trigger().Event()) }

// Origin returns the entity on which the event was triggered. Once the event has
// bubbled, Entity is an ancestor of that.
func (o On[T]) Origin() Entity { return o.app.Trigger().Origin }

// Stop keeps the event from bubbling any higher. This entity's other observers still run.
func (o On[T]) Stop() { o.app.StopTrigger() }

func (o *On[T]) bind(b binding) {
	o.observe(b, "On", declare.OnEvent, core.MustRegister[T](b.app.World(), storage.Event))
}

// Trigger queues running the observers of an event, for no entity in particular.
// It reaches only observers, as [EventWriter.Send] reaches only readers.
func (c Commands) Trigger(event any) { c.Entity(0).Trigger(event) }

// Trigger queues running the observers of an event, for this entity.
func (c EntityCommands) Trigger(event any) EntityCommands { return c.trigger(event, false) }

// Bubble is Trigger, but the event then goes on to the entity's parent, and so on up,
// until an observer calls [On.Stop].
func (c EntityCommands) Bubble(event any) EntityCommands { return c.trigger(event, true) }

func (c EntityCommands) trigger(event any, bubbles bool) EntityCommands {
	t := must(c.queue.World().Register(storage.Event, reflect.TypeOf(event)))
	t.Unbox(c.queue.Trigger(c.target, t, bubbles), event)
	return c
}
