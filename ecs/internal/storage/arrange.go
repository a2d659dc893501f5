package storage

import (
	"cmp"
	"slices"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/entity"
)

// Arrange sorts rows and tables so that queries visit entities by rising rank. All ranks of
// one table must be below, or above, all those of another. No entity may be staged.
func (s *Store) Arrange(rank func(entity.Entity) int) {
	byRank := func(a, b entity.Entity) int { return cmp.Compare(rank(a), rank(b)) }
	var filled []*Table
	for _, table := range s.Tables {
		if !slices.IsSortedFunc(table.Entities, byRank) {
			s.arrangeRows(table, slices.SortedFunc(slices.Values(table.Entities), byRank))
		}
		if table.Index > 0 && table.Len() > 0 {
			filled = append(filled, table)
		}
	}
	byFirstRow := func(a, b *Table) int { return byRank(a.Entities[0], b.Entities[0]) }
	if slices.IsSortedFunc(filled, byFirstRow) {
		return
	}
	tables := slices.Clone(s.Tables)
	for i, table := range slices.SortedFunc(slices.Values(filled), byFirstRow) {
		tables[filled[i].Index] = table
	}
	s.arrangeTables(tables)
}

func (s *Store) arrangeRows(table *Table, entities []entity.Entity) {
	for _, column := range table.Columns {
		t, ticks := column.Type, slices.Clone(column.Ticks)
		cells := t.Make(column.len)
		t.MoveAll(cells, column.data, column.len)
		for row, e := range entities {
			from := int(s.Pool.At(e).Row)
			t.Move(column.At(row), t.Index(cells, from))
			if t.Tracked {
				column.Ticks[row] = ticks[from]
			}
		}
	}
	for row, e := range entities {
		table.Entities[row], s.Pool.At(e).Row = e, uint32(row)
	}
}

func (s *Store) arrangeTables(tables []*Table) {
	moved := make([]int, len(tables))
	for index, table := range tables {
		moved[table.Index] = index
		for _, t := range table.Types {
			t.columns = make([]*Column, len(tables))
		}
	}
	for index, table := range tables {
		layout := *table.Layout
		layout.Index, layout.Home = index, moved[layout.Home]
		table.Layout = &layout
		for i, t := range table.Types {
			t.columns[index] = table.Columns[i]
		}
		for _, e := range table.Entities {
			s.Pool.At(e).Table = uint32(index)
		}
	}
	s.Tables = tables
	s.Epoch++
}
