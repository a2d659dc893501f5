package core

import (
	"fmt"
	"slices"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/storage"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
)

// A requirement is a component that an entity gets because another one requires it.
type requirement struct {
	storage.Requirement
	by *storage.Type
}

// Require makes every insert of t also insert another component. The cell r.Value must never change.
func (w *World) Require(t *storage.Type, r storage.Requirement) error {
	switch {
	case r.Type.Kind != storage.Component:
		return fmt.Errorf("%s requires the %s %s, but only a component can be required", t, r.Type.Kind, r.Type)
	case r.Type.Managed != "":
		return fmt.Errorf("%s cannot require %s: %s", t, r.Type, r.Type.Managed)
	}
	t.Requires = append(t.Requires, r)
	return nil
}

func lacksRequired(table *storage.Table, t *storage.Type) bool {
	return slices.ContainsFunc(t.Requires, func(r storage.Requirement) bool { return !table.Has(r.Type) })
}

// withRequired returns the table that also has what t requires, and what that requires
// in turn. It appends each component that it had to add.
func (w *World) withRequired(table *storage.Table, t *storage.Type, added []requirement) (*storage.Table, []requirement) {
	for _, r := range t.Requires {
		if !table.Has(r.Type) {
			table, added = w.withRequired(w.store.Toggle(table, r.Type), r.Type, append(added, requirement{r, t}))
		}
	}
	return table, added
}

// withoutRequirement drops a component from the list, because the entity's own commands insert or remove it.
func withoutRequirement(required []requirement, t *storage.Type) []requirement {
	if len(required) == 0 {
		return required // This saves most spawns a call.
	}
	return slices.DeleteFunc(required, func(r requirement) bool { return r.Type == t })
}

// write gives the required component its value, in a row that has just gained it.
func (r requirement) write(table *storage.Table, row int) {
	r.Type.Copy(table.Column(r.Type).At(row), r.Value)
	resetCompanion(table, row, r.Type)
}

func (a *App) noteRequired(e Entity, required []requirement) {
	for _, r := range required {
		if a.mayNote(trace.Inserted, false) {
			a.Tell(trace.Note{Kind: trace.Inserted, Entity: e, Text: a.world.Label(e), Subject: r.Type.Name, RequiredBy: r.by.Name})
		}
	}
}
