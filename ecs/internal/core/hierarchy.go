package core

import (
	"fmt"
	"slices"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/storage"
)

// Name is the component that names an entity.
type Name struct{ Value string }

// Parent is the component of an entity that has a parent.
type Parent struct{ Entity Entity }

// Children is the component of an entity that has children.
type Children struct{ Entities []Entity }

// NameType returns the Name component.
func (w *World) NameType() *storage.Type { return w.builtin.name }

// ParentType returns the Parent component.
func (w *World) ParentType() *storage.Type { return w.builtin.parent }

// ChildrenType returns the Children component.
func (w *World) ChildrenType() *storage.Type { return w.builtin.children }

// Name returns an entity's name, or "".
func (w *World) Name(e Entity) string {
	if name := Cell[Name](w, e, w.builtin.name); name != nil {
		return name.Value
	}
	return ""
}

// Label is how messages speak of an entity: "Enemy 9v1", or "entity 9v1".
func (w *World) Label(e Entity) string {
	name := w.Name(e)
	if !w.Valid(e) {
		if grave := w.grave(e); grave != nil {
			name = grave.name
		}
	}
	if name == "" {
		name = "entity"
	}
	return name + " " + e.String()
}

// FindByName returns the entity with that name, or zero. Of several, it returns
// the one with the lowest index.
func (w *World) FindByName(name string) Entity {
	var found Entity
	for _, table := range w.store.Tables {
		column := table.Column(w.builtin.name)
		if column == nil {
			continue
		}
		for row, candidate := range storage.Cells[Name](column) {
			if e := table.Entities[row]; candidate.Value == name && (found == 0 || e.Index() < found.Index()) {
				found = e
			}
		}
	}
	return found
}

// Parent returns an entity's parent, or zero.
func (w *World) Parent(e Entity) Entity {
	if parent := Cell[Parent](w, e, w.builtin.parent); parent != nil {
		return parent.Entity
	}
	return 0
}

// Children returns an entity's children, which the caller must not change.
func (w *World) Children(e Entity) []Entity {
	if children := Cell[Children](w, e, w.builtin.children); children != nil {
		return children.Entities
	}
	return nil
}

// SetParent makes child the last child of parent.
func (w *World) SetParent(child, parent Entity) error {
	switch {
	case !w.Valid(child):
		return w.dead("set the parent of", child)
	case !w.Valid(parent):
		return w.dead("give a child to", parent)
	case w.Parent(child) == parent:
		return nil
	case w.descendsFrom(parent, child):
		return fmt.Errorf("%s cannot be a child of %s: it would be its own ancestor. Remove the other link first",
			w.Label(child), w.Label(parent))
	}
	if err := w.restructure("set a parent"); err != nil {
		return err
	}
	w.leaveParent(child)
	// Both are alive and no loop is open, so neither put can fail.
	cell, _, _ := w.put(child, w.builtin.parent)
	*(*Parent)(cell) = Parent{parent}
	siblings := w.Children(parent)
	cell, _, _ = w.put(parent, w.builtin.children)
	*(*Children)(cell) = Children{append(siblings, child)}
	return nil
}

func (w *World) descendsFrom(e, ancestor Entity) bool {
	if len(w.Children(ancestor)) == 0 {
		return e == ancestor
	}
	for e != 0 && e != ancestor {
		e = w.Parent(e)
	}
	return e != 0
}

// RemoveParent makes an entity a root.
func (w *World) RemoveParent(e Entity) error {
	if !w.Valid(e) {
		return w.dead("remove the parent of", e)
	}
	if err := w.restructure("remove a parent"); err != nil {
		return err
	}
	w.leaveParent(e)
	return w.remove(e, w.builtin.parent)
}

// leaveParent takes e out of its parent's Children. Rows must be free to move.
func (w *World) leaveParent(e Entity) {
	parent := w.Parent(e)
	children := Cell[Children](w, parent, w.builtin.children)
	if children == nil {
		return
	}
	if len(children.Entities) == 1 {
		_ = w.remove(parent, w.builtin.children)
		return
	}
	children.Entities = without(children.Entities, e)
	w.Touch(parent, w.builtin.children)
}

// without leaves the old slice as it is, because a system may be ranging over it.
// The ends need no copy, so a large family can leave in either order in linear time.
func without(family []Entity, e Entity) []Entity {
	if last := len(family) - 1; family[last] == e {
		return slices.Clip(family[:last])
	}
	switch at := slices.Index(family, e); at {
	case -1: // a system has written into the slice
		return family
	case 0:
		return family[1:]
	default:
		return slices.Concat(family[:at], family[at+1:])
	}
}
