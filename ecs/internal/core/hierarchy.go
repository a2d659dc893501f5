package core

import (
	"fmt"
	"unsafe"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/storage"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
)

// A Name has the same fields as ecs.Name, which this package cannot import.
type Name struct{ Value string }

// A Parent has the same fields as ecs.Parent.
type Parent struct{ Entity Entity }

// Children has the same fields as ecs.Children.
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
		if entry := w.despawnOf(e); entry != nil {
			name = entry.name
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
	for e, candidate := range Each[Name](w, w.builtin.name) {
		if candidate.Value == name && (found == 0 || e.Index() < found.Index()) {
			found = e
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
	if err := w.prepareToMoveRows("set a parent"); err != nil {
		return err
	}
	// The observers of Parent wait until Children is written too. Both entities are
	// alive and rows may move, so neither insert can fail.
	w.InsertTogether(child, func() {
		w.leaveParent(child)
		_ = w.insert(child, w.builtin.parent, unsafe.Pointer(&Parent{parent}), Setting)
		_ = w.insert(parent, w.builtin.children, unsafe.Pointer(&Children{append(w.Children(parent), child)}), Setting)
	})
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
	if err := w.prepareToMoveRows("remove a parent"); err != nil {
		return err
	}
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
		table, _ := w.store.Locate(parent)
		w.removeCell(parent, table, w.builtin.children)
		w.app.noteChange(trace.Removed, parent, w.builtin.children, false)
		return
	}
	// The search fails only if a system has written into the slice.
	if at := storage.IndexOf(children.Entities, e); at >= 0 {
		children.Entities = storage.Without(children.Entities, at)
	}
	w.Touch(parent, w.builtin.children)
	layout := w.layoutOf(parent)
	w.app.noteEffect(Effect{From: layout, To: layout, Written: w.builtin.children})
}
