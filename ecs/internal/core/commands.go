package core

import (
	"errors"
	"fmt"
	"unsafe"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/storage"
)

// Commands is the queue of changes that the running system has asked for. Its
// methods panic with an error when they are misused, which ends that system's run.
//
// This file fills the queue, and apply.go empties it. An observer adds its commands
// to the end of the same queue, and they are taken off again once they are applied.
type Commands struct {
	world *World
	queue []command
	// payloads holds the values to insert, in a column for each type id.
	payloads []*storage.Column
	// used lists the payload columns that are not empty.
	used []*storage.Column
	// spawns has an entry for each spawn command.
	spawns []queuedSpawn
	// pendingSpawns counts those whose entities do not exist yet.
	pendingSpawns int
	// spawnSerial numbers all spawns, so that a Target from an earlier system can be refused.
	spawnSerial uint32
	// early lists the entities from ID whose observers must wait until the system returns.
	// An entry's entity is set to zero once they have run.
	early []arrival
	// unannounced counts the entries of early that are still waiting.
	unannounced int
	// base is where the commands of the running system or observer begin.
	base     int
	applying bool
	// peak is the longest queue since memory was last given back.
	peak int
	// origins is nil unless a debugger wants to know which statement has queued each command.
	origins *origins
}

// A command is one entry of the queue. Each op uses only the fields that it needs.
type command struct {
	op op
	// done is set for a command that has been applied ahead of its turn, for example as part of a spawn.
	done bool
	// typeID says which component, resource, relation, state or event the command is about.
	typeID int32
	// payload is the row of the command's value, in that type's payload column.
	payload int32
	// The command is for the new entity of a spawn or, if spawn is zero, for entity.
	spawn  spawnNumber
	entity Entity
	// other is a parent, or the target of a link.
	other Entity
}

// A spawnNumber is a place in Commands.spawns, counted from 1. Zero means none.
type spawnNumber int32

// A queuedSpawn is what the queue knows about a new entity.
type queuedSpawn struct {
	// The entity's commands lie in queue[first:end], perhaps among those of others.
	first, end int32
	serial     uint32
	// entity is zero until it exists.
	entity Entity
}

type op uint8

const (
	opSpawn op = iota
	opInsert
	opRemove
	opSetParent
	opRemoveParent
	opDespawn
	opInsertResource
	opRelate
	opUnrelate
	opSetState
	opTrigger
	opBubble
)

// maxQueued stops a runaway system from filling the machine's memory with
// commands or events.
const maxQueued = 1 << 24

// A Target is the entity that commands are for: one that exists, or one that a
// queued spawn will create.
type Target struct {
	entity Entity
	spawn  spawnNumber
	serial uint32
}

// Existing returns the target for an entity that has an id.
func Existing(e Entity) Target { return Target{entity: e} }

// World returns the world that the commands are for.
func (c *Commands) World() *World { return c.world }

// Room returns an error if that many spawns cannot be queued. With it, a caller can
// spawn a whole group of entities or none.
func (c *Commands) Room(entities int) error {
	if c.world.parallel {
		return errParallel
	}
	return c.world.checkRoom(entities)
}

// Spawn queues a new entity.
func (c *Commands) Spawn() Target {
	if err := c.world.checkRoom(1); err != nil {
		panic(err)
	}
	cmd := c.push(opSpawn, Target{})
	end := int32(len(c.queue))
	c.spawnSerial++
	c.pendingSpawns++
	c.spawns = append(c.spawns, queuedSpawn{first: end - 1, end: end, serial: c.spawnSerial})
	cmd.spawn = spawnNumber(len(c.spawns))
	return Target{spawn: cmd.spawn, serial: c.spawnSerial}
}

// SpawnNamed queues a new entity with a name.
func (c *Commands) SpawnNamed(name string) Target {
	target := c.Spawn()
	*(*Name)(c.Insert(target, c.world.builtin.name)) = Name{name}
	return target
}

// Insert queues adding or replacing a component, and returns the cell for the
// caller to overwrite whole.
func (c *Commands) Insert(target Target, t *storage.Type) unsafe.Pointer {
	if t.Managed != "" {
		panic(errManaged(t))
	}
	return c.addPayload(c.push(opInsert, target), t)
}

// InsertResource is Insert for a resource.
func (c *Commands) InsertResource(t *storage.Type) unsafe.Pointer {
	if t.Managed != "" {
		panic(errManaged(t))
	}
	return c.addPayload(c.push(opInsertResource, Target{}), t)
}

// Remove queues taking a component away.
func (c *Commands) Remove(target Target, t *storage.Type) {
	if t.Managed != "" {
		panic(errManaged(t))
	}
	c.push(opRemove, target).typeID = int32(t.ID)
}

// SetParent queues a change of parent.
func (c *Commands) SetParent(target Target, parent Entity) {
	c.push(opSetParent, target).other = parent
}

// RemoveParent queues making an entity a root.
func (c *Commands) RemoveParent(target Target) { c.push(opRemoveParent, target) }

// Despawn queues the end of an entity and its descendants.
func (c *Commands) Despawn(target Target) { c.push(opDespawn, target) }

// Relate queues a link from source to target.
func (c *Commands) Relate(source Target, relation *storage.Type, target Entity) {
	cmd := c.push(opRelate, source)
	cmd.typeID, cmd.other = int32(relation.ID), target
}

// Unrelate queues the end of the link from source to target or, if that is zero, to every target.
func (c *Commands) Unrelate(source Target, relation *storage.Type, target Entity) {
	cmd := c.push(opUnrelate, source)
	cmd.typeID, cmd.other = int32(relation.ID), target
}

// SetState queues a request to change a state.
func (c *Commands) SetState(state *State, value string) {
	wanted, err := state.find(value)
	if err != nil {
		panic(err)
	}
	*(*StateValue)(c.addPayload(c.push(opSetState, Target{}), state.Type)) = StateValue{Next: wanted}
}

// DespawnOnExit queues a mark on an entity, so that it is despawned when a state leaves a value.
func (c *Commands) DespawnOnExit(target Target, state *State, value string) {
	wanted, err := state.find(value)
	if err != nil {
		panic(err)
	}
	*(*despawnOnExit)(c.Insert(target, state.despawnOnExit)) = despawnOnExit{wanted}
}

// Trigger queues running the observers of an event, and returns the event's cell for
// the caller to overwrite whole. The target may be zero, for no entity.
func (c *Commands) Trigger(target Target, event *storage.Type, bubbles bool) unsafe.Pointer {
	if bubbles {
		return c.addPayload(c.push(opBubble, target), event)
	}
	return c.addPayload(c.push(opTrigger, target), event)
}

// push adds a command to the queue, for the caller to finish.
func (c *Commands) push(op op, target Target) *command {
	switch {
	case c.world.parallel:
		panic(errParallel)
	case len(c.queue) == maxQueued:
		panic(fmt.Errorf("one run queued %d commands, which is the limit. Does a loop never end?", maxQueued))
	case target.spawn != 0:
		// This becomes the new entity's last command, so ID must look this far.
		c.spawnOf(target).end = int32(len(c.queue) + 1)
	}
	// Filling the command in place is faster than building it first and copying it.
	c.queue = append(c.queue, command{})
	cmd := &c.queue[len(c.queue)-1]
	cmd.op, cmd.spawn, cmd.entity = op, target.spawn, target.entity
	return cmd
}

var errStaleBuilder = errors.New("this builder is left over from an earlier system. Keep its id instead")

// spawnOf returns the entry for a new entity's target, which the running system must have queued.
func (c *Commands) spawnOf(target Target) *queuedSpawn {
	if at := int(target.spawn) - 1; at < len(c.spawns) {
		if spawn := &c.spawns[at]; spawn.serial == target.serial && int(spawn.first) >= c.base {
			return spawn
		}
	}
	panic(errStaleBuilder)
}

// entityOf returns the entity that a command is for. It is zero if that is not spawned yet.
func (c *Commands) entityOf(cmd *command) Entity {
	if cmd.spawn != 0 {
		return c.spawns[cmd.spawn-1].entity
	}
	return cmd.entity
}

// payloadOf returns the value that a command carries.
func (c *Commands) payloadOf(cmd *command) unsafe.Pointer {
	return c.payloads[cmd.typeID].At(int(cmd.payload))
}

// addPayload gives a command a cell for its value.
func (c *Commands) addPayload(cmd *command, t *storage.Type) unsafe.Pointer {
	for len(c.payloads) <= t.ID {
		c.payloads = append(c.payloads, &storage.Column{Type: c.world.types.All[len(c.payloads)]})
	}
	column := c.payloads[t.ID]
	if column.Len() == 0 {
		c.used = append(c.used, column)
	}
	cmd.typeID, cmd.payload = int32(t.ID), int32(column.Len())
	return column.Push()
}
