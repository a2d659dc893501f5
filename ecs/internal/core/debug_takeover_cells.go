package core

import (
	"slices"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/storage"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
)

// This file takes over single values, and fits them to defaults that have changed.

// A Handover takes a script's state from one runtime to another.
type Handover interface {
	// Cell returns the new script's object for an old cell, or nil if that script does not know
	// the type. present is what the new cell holds already, or nil. Finish fills the object.
	Cell(old, present value.Live) value.Live
	// Finish carries all cells and variables over together, so that what they share stays shared.
	Finish() (misfits []string, err error)
	// Refit gives a cell the fields that its type's defaults have gained, and removes those that they have lost.
	Refit(cell value.Live, fitted value.Value)
}

type unfittedCell struct {
	data     value.Live
	from, to *storage.Type
}

// takeCell copies one value. present is what the new script has in that cell already, or nil.
func (t *takeover) takeCell(to *storage.Column, row int, from *storage.Column, oldRow int, present value.Live) {
	if len(to.Ticks) > 0 && len(from.Ticks) > 0 {
		to.Ticks[row] = from.Ticks[oldRow]
	}
	if !to.Type.IsDynamic() {
		to.Type.Copy(to.At(row), from.At(oldRow))
		return
	}
	cell := &storage.Cells[value.Dynamic](to)[row]
	*cell = value.Dynamic{}
	if old := from.Live(oldRow); old != nil && t.handover != nil {
		cell.Live = t.handover.Cell(old, present)
	}
	if was, now := from.Type.Defaults(), to.Type.Defaults(); cell.Live == nil {
		cell.Plain = t.fit(from.Type.Read(from.At(oldRow)), was, now, to.Type.Name)
	} else if !was.Equal(now) {
		t.unfitted = append(t.unfitted, unfittedCell{cell.Live, from.Type, to.Type})
	}
}

func (t *takeover) finishScript() error {
	if t.handover == nil {
		return nil
	}
	misfits, err := t.handover.Finish()
	if err != nil {
		return err
	}
	for _, sentence := range misfits {
		t.misfit("%s", sentence)
	}
	for _, cell := range t.unfitted {
		t.handover.Refit(cell.data, t.fit(cell.data.Value(), cell.from.Defaults(), cell.to.Defaults(), cell.to.Name))
	}
	return nil
}

// fit gives a value the fields that its type's defaults have gained, and removes those that
// they have lost. was and now are the old and new defaults. A field whose default is now
// of another kind is reset to it.
func (t *takeover) fit(data, was, now value.Value, path string) value.Value {
	switch {
	case was.Kind() != now.Kind() && was.Kind() != value.Null && now.Kind() != value.Null:
		t.misfit("%s was %s and is now %s, so it has its default again", path, was.Kind(), now.Kind())
		return now
	case data.Kind() != value.Object || was.Kind() != value.Object || now.Kind() != value.Object || was.Equal(now):
		return data
	}
	var names []string
	var items []value.Value
	for name, item := range data.All() {
		oldDefault, wasDeclared := was.Field(name)
		newDefault, isDeclared := now.Field(name)
		if wasDeclared && !isDeclared {
			t.misfit("the field %s.%s is gone", path, name)
			continue
		}
		names, items = append(names, name), append(items, t.fit(item, oldDefault, newDefault, path+"."+name))
	}
	for name, item := range now.All() {
		if _, wasDeclared := was.Field(name); !wasDeclared && !slices.Contains(names, name) {
			names, items = append(names, name), append(items, item)
		}
	}
	return value.OfObject(names, items).WithClass(data.Class())
}
