package inspect

import (
	"unsafe"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/core"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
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

// Gather calls queue, and returns a function that applies the commands of that call at once, if rows may move then.
func (h *Host) Gather(queue func()) (applyEarly func()) { return h.core().Commands().Gather(queue) }

// InsertResource queues replacing a resource.
func (h *Host) InsertResource(t Type, data value.Dynamic) {
	from := t.mustCell(&data)
	t.t.Move(h.core().Commands().InsertResource(t.t), from)
}

// Insert queues what [Host.Insert] does at once.
func (t Target) Insert(component Type, data value.Dynamic) {
	from := component.mustCell(&data)
	component.t.Move(t.commands.Insert(t.target, component.t), from)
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

// cell returns the address of data as the type stores it. It is made before any cell of
// the world is claimed, so that data that does not fit leaves the world as it was.
func (t Type) cell(data *value.Dynamic) (unsafe.Pointer, error) {
	if t.t.IsDynamic() {
		return unsafe.Pointer(data), nil
	}
	cell := t.t.Make(1)
	if wrong := t.t.Build(cell, data.Value(), value.Writer{}); wrong != nil {
		return nil, wrong
	}
	return cell, nil
}

func (t Type) mustCell(data *value.Dynamic) unsafe.Pointer {
	cell, err := t.cell(data)
	if err != nil {
		panic(err)
	}
	return cell
}
