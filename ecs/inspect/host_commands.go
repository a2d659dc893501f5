package inspect

import (
	"unsafe"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/core"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/value"
)

// A Target is what [ecs.EntityCommands] is for Go: it queues commands for one
// entity. Its methods panic with an error when they are misused, as those do.
type Target struct {
	commands *core.Commands
	target   core.Target
}

// Spawn queues a new entity, which has a name unless that is empty.
func (h *Host) Spawn(name string) Target {
	commands := h.core().Commands()
	if name == "" {
		return Target{commands, commands.Spawn()}
	}
	return Target{commands, commands.SpawnNamed(name)}
}

// Entity returns the target for an entity that exists.
func (h *Host) Entity(e ecs.Entity) Target { return Target{h.core().Commands(), core.Existing(e)} }

// InsertResource queues replacing a resource.
func (h *Host) InsertResource(t Type, data Cell) {
	mustWrite(t, data, func() cell { return h.core().Commands().InsertResource(t.t) })
}

// Insert queues what [Host.Set] does at once.
func (t Target) Insert(component Type, data Cell) {
	mustWrite(component, data, func() cell { return t.commands.Insert(t.target, component.t) })
}

// Remove queues taking a component away.
func (t Target) Remove(component Type) { t.commands.Remove(t.target, component.t) }

// SetParent queues a change of parent. Zero makes the entity a root.
func (t Target) SetParent(parent ecs.Entity) {
	if parent == 0 {
		t.commands.RemoveParent(t.target)
	} else {
		t.commands.SetParent(t.target, parent)
	}
}

// Despawn queues the end of the entity and its descendants.
func (t Target) Despawn() { t.commands.Despawn(t.target) }

// ID returns the entity. A new one is created at once.
func (t Target) ID() ecs.Entity { return t.commands.ID(t.target) }

type cell = unsafe.Pointer

// write stores data in the cell that claim gives. It claims none for data that
// does not fit, so that the world stays whole.
func (t Type) write(data Cell, claim func() (cell, error)) error {
	from := cell(&data)
	if !t.t.IsDynamic() {
		from = core.Scratch(t.t)
		if wrong := t.t.Build(from, data.Value(), value.Writer{}); wrong != nil {
			return wrong
		}
	}
	to, err := claim()
	if err == nil {
		t.t.Move(to, from)
	}
	return err
}

func mustWrite(t Type, data Cell, claim func() cell) {
	if err := t.write(data, func() (cell, error) { return claim(), nil }); err != nil {
		panic(err)
	}
}
