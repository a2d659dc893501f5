package core

import (
	"errors"
	"fmt"
	"unsafe"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/storage"
)

// Commands is the queue of changes that the running system has asked for. Its
// methods panic with an error when they are misused, which ends that system's run.
type Commands struct {
	world *World
	queue []command
	// payloads holds the values to insert, in a column for each type id.
	payloads []*storage.Column
	used     []*storage.Column
	unborn   int
	applying bool
	// round counts the times that the queue has been applied.
	round uint32
	// peak is the longest queue since memory was last given back.
	peak int
}

type command struct {
	op op
	// birth, for a new entity, is the index of its spawn command plus one.
	birth int32
	typ   int32
	// row is that of the payload. For a spawn, it is where the entity's commands end.
	row    int32
	entity Entity
	parent Entity
}

type op uint8

const (
	opDone op = iota
	opSpawn
	opInsert
	opRemove
	opSetParent
	opRemoveParent
	opDespawn
	opInsertResource
)

// mostQueued stops a runaway system from filling the machine's memory with
// commands or events.
const mostQueued = 1 << 24

// A Target is the entity that commands are for: one that exists, or one that a
// queued spawn will create.
type Target struct {
	entity Entity
	birth  int32
	round  uint32
}

// Existing returns the target for an entity that has an id.
func Existing(e Entity) Target { return Target{entity: e} }

// World returns the world that the commands are for.
func (c *Commands) World() *World { return c.world }

// Spawn queues a new entity.
func (c *Commands) Spawn() Target {
	if c.world.full() {
		panic(c.world.noRoom())
	}
	target := Target{birth: int32(len(c.queue) + 1), round: c.round}
	c.push(opSpawn, target)
	c.unborn++
	return target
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
		panic(managed(t))
	}
	return c.attach(c.push(opInsert, target), t)
}

// InsertResource is Insert for a resource.
func (c *Commands) InsertResource(t *storage.Type) unsafe.Pointer {
	return c.attach(c.push(opInsertResource, Target{}), t)
}

// Remove queues taking a component away.
func (c *Commands) Remove(target Target, t *storage.Type) {
	if t.Managed != "" {
		panic(managed(t))
	}
	c.push(opRemove, target).typ = int32(t.ID)
}

// SetParent queues a change of parent.
func (c *Commands) SetParent(target Target, parent Entity) {
	c.push(opSetParent, target).parent = parent
}

// RemoveParent queues making an entity a root.
func (c *Commands) RemoveParent(target Target) { c.push(opRemoveParent, target) }

// Despawn queues the end of an entity and its descendants.
func (c *Commands) Despawn(target Target) { c.push(opDespawn, target) }

var errStaleBuilder = errors.New("this builder is left over from an earlier system. Keep its id instead")

func (c *Commands) push(op op, target Target) *command {
	switch {
	case c.world.parallel:
		panic(errParallel)
	case target.birth != 0 && target.round != c.round:
		panic(errStaleBuilder)
	case len(c.queue) == mostQueued:
		panic(fmt.Errorf("one run queued %d commands, which is the limit. Does a loop never end?", mostQueued))
	}
	// Filled in place: a command built on the stack would be copied in wider pieces
	// than it was written in, which stalls the processor.
	c.queue = append(c.queue, command{})
	cmd := &c.queue[len(c.queue)-1]
	cmd.op, cmd.birth, cmd.entity = op, target.birth, target.entity
	if target.birth != 0 {
		c.queue[target.birth-1].row = int32(len(c.queue))
	}
	return cmd
}

func (c *Commands) attach(cmd *command, t *storage.Type) unsafe.Pointer {
	for len(c.payloads) <= t.ID {
		c.payloads = append(c.payloads, &storage.Column{Type: c.world.types.All[len(c.payloads)]})
	}
	column := c.payloads[t.ID]
	if column.Len() == 0 {
		c.used = append(c.used, column)
	}
	cmd.typ, cmd.row = int32(t.ID), int32(column.Len())
	return column.Push()
}

// ID returns the target's entity. A new one is created at once, with the
// components inserted so far, in a lobby so that no column moves.
func (c *Commands) ID(target Target) Entity {
	switch {
	case target.birth == 0:
		return target.entity
	case c.world.parallel:
		panic(errParallel)
	case target.round != c.round:
		panic(errStaleBuilder)
	}
	own := c.queue[target.birth-1 : c.queue[target.birth-1].row]
	if own[0].op == opSpawn {
		c.create(own, c.world.store.Lobby(c.tableFor(own)))
	}
	return own[0].entity
}
