package storage

import (
	"slices"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/entity"
)

// A Table holds every entity that has exactly one set of components, its archetype:
// a row for each entity and a column for each component.
type Table struct {
	*Layout
	Entities []entity.Entity
	Columns  []*Column
	// Arrivals, in a staging table, numbers each row among all the staged rows.
	Arrivals []int

	// edges leads, by type id, to the table that differs from this one by that component.
	edges []*Table
	// staging lists this table's staging tables.
	staging []*Table
	// oldCapacity is the table's capacity before it last grew.
	oldCapacity int
	// A frozen table may share its Entities with others whose columns differ.
	share         share
	entitiesShare *share
}

// A Layout is the part of a table that never changes.
type Layout struct {
	Index int
	Types []*Type // in order of id
	// RowBytes adds up the DataSize of the types.
	RowBytes int
	// Home is the table's own index or, for a staging table, that of the table where its rows will go.
	Home int
	// maxRows is the fixed capacity of a staging table.
	maxRows int
	// columns gives, by type id, a column's index plus one.
	columns []uint16
}

func newLayout(index int, types []*Type) *Layout {
	layout := &Layout{Index: index, Home: index, Types: types}
	if len(types) > 0 {
		layout.columns = make([]uint16, types[len(types)-1].ID+1)
	}
	for i, t := range types {
		layout.columns[t.ID] = uint16(i + 1)
		layout.RowBytes += t.DataSize
	}
	return layout
}

// LayoutOf returns the layout that a table with those components would have.
func LayoutOf(types []*Type) *Layout {
	return newLayout(0, slices.SortedFunc(slices.Values(types), byID))
}

func byID(a, b *Type) int { return a.ID - b.ID }

func newTable(layout *Layout) *Table {
	table := &Table{Layout: layout, Columns: make([]*Column, len(layout.Types))}
	for i, t := range layout.Types {
		table.Columns[i] = &Column{Type: t}
	}
	return table
}

// Len returns the number of rows.
func (t *Table) Len() int { return len(t.Entities) }

// Has reports whether the archetype includes a component. A nil layout includes none.
func (l *Layout) Has(component *Type) bool {
	return l != nil && component.ID < len(l.columns) && l.columns[component.ID] != 0
}

// IsStaging reports whether entities only wait here. See [Store.Stage].
func (l *Layout) IsStaging() bool { return l.Home != l.Index }

// Column returns a component's column, or nil.
func (t *Table) Column(component *Type) *Column {
	if columns, id := t.columns, uint(component.ID); id < uint(len(columns)) && columns[id] != 0 {
		return t.Columns[columns[id]-1]
	}
	return nil
}

// CellsIn returns a component's column as a slice. T must be its Go type. The slice is
// nil if the table lacks the component, or the component is nil.
func CellsIn[T any](table *Table, component *Type) []T {
	if component == nil || !table.Has(component) {
		return nil
	}
	return Cells[T](table.Column(component))
}

// toggled returns the archetype with a component and its companion added, or taken away.
func (l *Layout) toggled(component *Type) []*Type {
	types := slices.DeleteFunc(slices.Clone(l.Types), func(t *Type) bool { return t == component || t == component.Companion })
	if !l.Has(component) {
		types = append(types, component)
		if component.Companion != nil {
			types = append(types, component.Companion)
		}
	}
	return types
}
