package storage

import (
	"slices"
	"unsafe"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/entity"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/value"
)

// A share counts the holders of frozen memory, so that it is paid for once.
type share struct{ holders, weight int }

func (s *share) hold(by int) int {
	s.holders += by
	if by > 0 && s.holders == 1 || by < 0 && s.holders == 0 {
		return by * s.weight
	}
	return 0
}

func sizeOfSlice[T any](s []T) int {
	var element T
	return len(s) * int(unsafe.Sizeof(element))
}

// Freeze returns a copy of the store that will never change. It shares whatever
// is the same in like, an earlier such copy or a zero Store. Comparing is the
// only test that also catches writes through slices, maps and script objects.
func (s *Store) Freeze(like *Store) Store {
	frozen := Store{Pool: like.Pool, poolShare: like.poolShare, Tables: make([]*Table, len(s.Tables))}
	if like.poolShare == nil || !s.Pool.Equal(&like.Pool) {
		frozen.Pool = s.Pool
		frozen.Pool.Slots = slices.Clone(s.Pool.Slots)
		frozen.poolShare = &share{weight: sizeOfSlice(s.Pool.Slots)}
	}
	for i, table := range s.Tables {
		if i < len(like.Tables) && like.Tables[i].Layout == table.Layout {
			frozen.Tables[i] = table.freezeLike(like.Tables[i])
		} else {
			frozen.Tables[i] = table.freezeLike(&Table{Columns: make([]*Column, len(table.Columns))})
		}
	}
	return frozen
}

func (t *Table) freezeLike(like *Table) *Table {
	sameRows := like.Layout != nil && slices.Equal(t.Entities, like.Entities)
	if sameRows && t.Len() == 0 {
		return like
	}
	var room [16]*Column // spares an unchanged table any allocation
	columns := room[:0]
	for i, column := range t.Columns {
		columns = append(columns, column.Freeze(like.Columns[i]))
	}
	if sameRows && slices.Equal(columns, like.Columns) {
		return like
	}
	frozen := &Table{Layout: t.Layout, Entities: like.Entities, entitiesShare: like.entitiesShare, Columns: append([]*Column(nil), columns...)}
	if !sameRows {
		frozen.Entities, frozen.entitiesShare = slices.Clone(t.Entities), &share{weight: sizeOfSlice(t.Entities)}
	}
	frozen.share.weight = int(unsafe.Sizeof(*t)) + sizeOfSlice(t.Columns)
	return frozen
}

// Hold is [Column.Hold] for all of a frozen store.
func (s *Store) Hold(by int) int {
	bytes := by*sizeOfSlice(s.Tables) + s.poolShare.hold(by)
	for _, table := range s.Tables {
		if own := table.share.hold(by); own != 0 {
			bytes += own + table.entitiesShare.hold(by)
			for _, column := range table.Columns {
				bytes += column.Hold(by)
			}
		}
	}
	return bytes
}

// Restore makes the store a copy of a frozen one.
func (s *Store) Restore(frozen *Store) {
	s.Pool = entity.Pool{Slots: append(s.Pool.Slots[:0], frozen.Pool.Slots...), Free: frozen.Pool.Free, Alive: frozen.Pool.Alive}
	s.grown = s.grown[:0]
	s.matchTables(frozen.Tables)
	for i, from := range frozen.Tables {
		table := s.Tables[i]
		if from.Len() > cap(table.Entities) {
			table.resize(from.Len())
		}
		table.Entities = append(table.Entities[:0], from.Entities...)
		for j, column := range table.Columns {
			column.Restore(from.Columns[j])
		}
	}
}

// matchTables gives the store tables of just those layouts. Even empty ones matter: a
// future that is run again must create its tables, and so order its queries, as a fresh run would.
func (s *Store) matchTables(wanted []*Table) {
	kept := 0
	for kept < min(len(s.Tables), len(wanted)) && s.Tables[kept].Layout == wanted[kept].Layout {
		kept++
	}
	if kept == len(s.Tables) && kept == len(wanted) {
		return
	}
	for _, dropped := range s.Tables[kept:] {
		for _, t := range dropped.Types {
			t.columns[dropped.Index] = nil
		}
	}
	s.Tables = slices.Delete(s.Tables, kept, len(s.Tables))
	for _, table := range wanted[kept:] {
		s.appendTable(table.Layout)
	}
	s.Epoch++

	// Links come last, because Arrange may have put a lobby before its home.
	clear(s.byArchetype)
	for _, table := range s.Tables {
		table.edges, table.lobbies = nil, nil
	}
	for _, table := range s.Tables {
		s.link(table)
	}
}

var entityShape = value.MustShape[entity.Entity]()

// Hash adds the entities, their order, their components and the ids to come.
func (s *Store) Hash(h *value.Hash) {
	h.Word(uint64(len(s.Pool.Slots)))
	for free := range s.Pool.Vacancies() {
		h.Word(uint64(free))
	}
	for _, table := range s.Tables {
		if table.Len() == 0 {
			continue
		}
		value.HashSlice(h, entityShape, table.Entities)
		// A sum, because the order of columns follows type ids.
		var columns value.Hash
		for _, column := range table.Columns {
			columns += column.Hash()
		}
		h.Word(uint64(columns))
	}
}
