package storage

import (
	"iter"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/entity"
)

// TakeIDs empties the store, and takes over the ids of another: those that are alive,
// and the order of the next ones. The caller must then [Store.Place] each living entity.
func (s *Store) TakeIDs(from *Store) {
	for _, table := range s.Tables {
		s.DespawnTable(table)
	}
	s.relations = nil
	keepsBirths := s.Pool.KeepsBirths()
	s.Pool.CopyFrom(&from.Pool)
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

// RemakeLinks yields the links of another store in the order made. If the caller makes
// each link again as it gets it, the link keeps its number.
func (s *Store) RemakeLinks(from *Store) iter.Seq[RelationLink] {
	return func(yield func(RelationLink) bool) {
		defer func() { s.linksMade = from.linksMade }()
		for _, link := range from.EveryLink() {
			s.linksMade = link.serial
			if !yield(link) {
				return
			}
		}
	}
}
