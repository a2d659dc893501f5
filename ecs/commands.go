package ecs

import (
	"reflect"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/core"
)

// Commands lets a system change the world's structure. Commands wait in a queue
// and apply in order when the system returns: the system itself does not see
// them, and the next one does.
//
// A command on an entity that is no longer alive is skipped, with a warning.
type Commands struct{ queue *core.Commands }

func (c *Commands) bind(b binding) {
	c.queue = b.app.Commands()
	b.system.Declare(core.Param{Kind: "Commands", Access: core.QueuesCommands})
}

// Spawn queues a new entity.
func (c Commands) Spawn() EntityCommands { return EntityCommands{c.queue, c.queue.Spawn()} }

// SpawnNamed queues a new entity with a [Name].
func (c Commands) SpawnNamed(name string) EntityCommands {
	return EntityCommands{c.queue, c.queue.SpawnNamed(name)}
}

// Entity begins commands for an entity that exists.
func (c Commands) Entity(e Entity) EntityCommands { return EntityCommands{c.queue, core.Existing(e)} }

// Despawn queues the end of an entity and of all its descendants.
func (c Commands) Despawn(e Entity) { c.queue.Despawn(core.Existing(e)) }

// InsertResource queues replacing a resource, whole.
func (c Commands) InsertResource(resource any) {
	t := must(c.queue.World().ResourceType(reflect.TypeOf(resource)))
	t.Unbox(c.queue.InsertResource(t), resource)
}

// EntityCommands queues commands for one entity. Its methods chain. It is good
// until the system returns.
type EntityCommands struct {
	queue  *core.Commands
	target core.Target
}

// Insert queues adding or replacing components. It also adds those that they require
// and that the entity lacks: see the package's documentation.
func (c EntityCommands) Insert(components ...any) EntityCommands {
	for _, component := range components {
		t := must(c.queue.World().Component(reflect.TypeOf(component)))
		t.Unbox(c.queue.Insert(c.target, t), component)
	}
	return c
}

// Remove queues taking components away. Only the types of the arguments matter,
// as in Remove(Frozen{}).
func (c EntityCommands) Remove(components ...any) EntityCommands {
	for _, component := range components {
		c.queue.Remove(c.target, must(c.queue.World().Component(reflect.TypeOf(component))))
	}
	return c
}

// SetParent queues making the entity a child of parent.
func (c EntityCommands) SetParent(parent Entity) EntityCommands {
	c.queue.SetParent(c.target, parent)
	return c
}

// RemoveParent queues making the entity a root.
func (c EntityCommands) RemoveParent() EntityCommands {
	c.queue.RemoveParent(c.target)
	return c
}

// ID returns the entity. It is the one command that does not wait: a new entity
// is created at once, with the components inserted so far. Query loops that are
// under way do not visit it, but those that begin afterwards do.
func (c EntityCommands) ID() Entity { return c.queue.ID(c.target) }
