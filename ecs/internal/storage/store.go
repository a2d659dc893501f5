// Package storage keeps entities in archetype tables, with a column for each
// component. It moves rows about, and knows nothing of systems or their rules.
//
// Start with [Table] and [Column]; [Store] ties the tables together. capacity.go
// says how tables grow, staging.go how a row can be added under a running loop,
// links.go how relations are kept, and snapshot.go how snapshots share memory.
// fast.go holds the tricks for speed, which a first reading can skip.
package storage

import (
	"encoding/binary"
	"slices"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/entity"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
)

// A Store holds all entities and their components.
type Store struct {
	Pool entity.Pool
	// Tables is in order of creation, which is also the order of queries.
	// The first is for entities without components.
	Tables []*Table
	// Epoch changes when tables vanish or move. Whoever remembers tables must then find them again.
	Epoch int

	byArchetype map[string]*Table
	// staging lists the staging tables that have rows, and staged counts those rows.
	staging []*Table
	staged  int
	// grown lists the tables that have grown in this frame.
	grown []*Table
	// relations holds the links of each relation that has had any.
	relations []*Links
	// linksMade counts all links ever made. Each link keeps its number, so their order is known.
	linksMade uint64
	poolShare *share
}

// NewStore returns a store without entities.
func NewStore() Store {
	s := Store{byArchetype: map[string]*Table{}}
	s.addTable(newLayout(0, nil))
	return s
}

// Locate returns an entity's table and row. The table is nil for a dead entity.
func (s *Store) Locate(e entity.Entity) (*Table, int) {
	slot := s.Pool.Find(e)
	if slot == nil {
		return nil, 0
	}
	return s.Tables[slot.Table], int(slot.Row)
}

// Toggle returns the table that differs from another by one component. It adds the
// component if from lacks it, and takes it away if from has it.
func (s *Store) Toggle(from *Table, component *Type) *Table {
	if edges, id := from.edges, uint(component.ID); id < uint(len(edges)) && edges[id] != nil {
		return edges[id]
	}
	return s.addEdge(from, component)
}

func (s *Store) addEdge(from *Table, component *Type) *Table {
	to := s.TableOf(from.toggled(component))
	if missing := component.ID + 1 - len(from.edges); missing > 0 {
		from.edges = append(from.edges, make([]*Table, missing)...)
	}
	from.edges[component.ID] = to
	return to
}

// TableOf returns the table for some components, and makes it if need be. It sorts and keeps the slice.
func (s *Store) TableOf(types []*Type) *Table {
	slices.SortFunc(types, byID)
	if table := s.byArchetype[archetype(types)]; table != nil {
		return table
	}
	return s.addTable(newLayout(len(s.Tables), types))
}

func (s *Store) addTable(layout *Layout) *Table {
	table := s.appendTable(layout)
	s.index(table)
	return table
}

func (s *Store) appendTable(layout *Layout) *Table {
	table := newTable(layout)
	s.Tables = append(s.Tables, table)
	for i, t := range table.Types {
		// After a rewind, t.columns may already be longer than the list of tables.
		if missing := len(s.Tables) - len(t.columns); missing > 0 {
			t.columns = append(t.columns, make([]*Column, missing)...)
		}
		t.columns[table.Index] = table.Columns[i]
	}
	return table
}

// index lets a table be found: by its archetype or, if it is for staging, from its home.
func (s *Store) index(table *Table) {
	if home := s.Tables[table.Home]; table.IsStaging() {
		home.staging = append(home.staging, table)
	} else {
		s.byArchetype[archetype(table.Types)] = table
	}
}

func archetype(types []*Type) string {
	var key []byte
	for _, t := range types {
		key = binary.AppendUvarint(key, uint64(t.ID))
	}
	return string(key)
}

// Spawn adds a row for a new entity. The caller overwrites its cells.
func (s *Store) Spawn(table *Table, now Tick) (entity.Entity, int) {
	e, slot := s.Pool.Take()
	s.makeRoom(table)
	row := appendRow(e, slot, table)
	for _, column := range table.Columns {
		column.extend(now)
	}
	return e, row
}

// Move takes an entity to another table and returns its row there. The caller
// overwrites the cells that are new.
func (s *Store) Move(e entity.Entity, to *Table, now Tick) int {
	slot := s.Pool.At(e)
	from, oldRow := int(slot.Table), int(slot.Row)
	s.makeRoom(to)
	row := appendRow(e, slot, to)
	for _, column := range to.Columns {
		// Simple columns are copied right here, as in removeRow, to save a call for each cell.
		switch old := column.Type.ColumnIn(from); {
		case old == nil:
			column.extend(now)
		case column.simple:
			column.len++
			value.MoveWords(column.At(row), old.At(oldRow), column.size)
		default:
			column.extendFrom(old, oldRow)
		}
	}
	s.removeRow(s.Tables[from], oldRow)
	return row
}

// Despawn removes a live entity.
func (s *Store) Despawn(e entity.Entity) {
	slot := s.Pool.At(e)
	table, row := s.Tables[slot.Table], int(slot.Row)
	s.Pool.Release(e)
	s.removeRow(table, row)
}

// appendRow gives an entity the next row of a table that has room.
func appendRow(e entity.Entity, slot *entity.Slot, table *Table) int {
	row := table.Len()
	table.Entities = append(table.Entities, e)
	slot.Table, slot.Row = uint32(table.Index), uint32(row)
	return row
}

// removeRow moves the last row into the gap.
func (s *Store) removeRow(table *Table, row int) {
	last := table.Len() - 1
	moved := table.Entities[last]
	table.Entities = table.Entities[:last]
	if row != last {
		table.Entities[row] = moved
		s.Pool.At(moved).Row = uint32(row)
	}
	for _, column := range table.Columns {
		if !column.simple {
			column.swapRemove(row)
			continue
		}
		column.len = last
		if row != last {
			value.MoveWords(column.At(row), column.At(last), column.size)
		}
	}
}

// Track starts keeping ticks for a component. Cells that exist count as added now.
func (s *Store) Track(component *Type, now Tick) {
	component.Tracked = true
	for _, table := range s.Tables {
		if column := table.Column(component); column != nil {
			column.simple = false
			for len(column.Ticks) < column.len {
				column.Ticks = append(column.Ticks, Ticks{now, now})
			}
		}
	}
}
