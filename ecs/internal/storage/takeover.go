package storage

import (
	"slices"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/entity"
)

// TakeIDs empties the store, and takes over the ids of another: those that are alive,
// and the order of those to come. The caller must then [Store.Place] each living entity.
func (s *Store) TakeIDs(from *Store) {
	for _, table := range s.Tables {
		for table.Len() > 0 {
			s.Despawn(table.Entities[table.Len()-1])
		}
	}
	s.relations = nil
	keepsBirths := s.Pool.KeepsBirths()
	s.Pool = from.Pool
	s.Pool.Slots, s.Pool.Births = slices.Clone(from.Pool.Slots), from.Pool.Births.Clone()
	if keepsBirths {
		s.Pool.KeepBirths()
	}
}

// Place is Spawn for an entity whose id TakeIDs has brought.
func (s *Store) Place(e entity.Entity, table *Table, now Tick) (row int) {
	s.makeRoom(table)
	row = appendRow(e, s.Pool.At(e), table)
	for _, column := range table.Columns {
		column.extend(now)
	}
	return row
}

// TableOf returns the table for some components. Unlike Toggle it makes no other table on the way.
func (s *Store) TableOf(types []*Type) *Table {
	slices.SortFunc(types, func(a, b *Type) int { return a.ID - b.ID })
	if table := s.byArchetype[archetype(types)]; table != nil {
		return table
	}
	return s.addTable(newLayout(len(s.Tables), types))
}
