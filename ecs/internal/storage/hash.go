package storage

import (
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/entity"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
)

var (
	entityShape = value.MustShape[entity.Entity]()
	ticksShape  = value.MustShape[Ticks]()
)

// Hash adds the store to h: the ids that it will hand out next, the entities in the order
// of their rows, their components and their links.
func (s *Store) Hash(h *value.Hash) {
	h.Word(uint64(len(s.Pool.Slots)))
	for free := range s.Pool.FreeList() {
		h.Word(uint64(free))
	}
	for _, table := range s.Tables {
		if table.Len() == 0 {
			continue
		}
		value.HashSlice(h, entityShape, table.Entities)
		for row := 0; s.Pool.KeepsBirths() && row < table.Len(); row++ {
			h.Word(s.Pool.Births.Of(table.Entities[row]))
		}
		// The columns are added up, because their order follows type ids, which are not part of the state.
		var columns value.Hash
		for _, column := range table.Columns {
			columns += column.Hash()
		}
		h.Word(uint64(columns))
	}
	for _, links := range s.relations {
		links.hash(h)
	}
}

// Hash returns the hash of the column: of its type's name, its cells and their ticks.
func (c *Column) Hash() (h value.Hash) {
	h.Text(c.Type.Name)
	c.Type.Hash(&h, c.data, c.len)
	value.HashSlice(&h, ticksShape, c.Ticks)
	return h
}

// hash adds each target's index with its sources, and when each was linked. The
// order of a source's targets follows from those times.
func (l *Links) hash(h *value.Hash) {
	h.Text(l.Type.Name)
	for index, ends := range l.allEnds() {
		for i, source := range ends.sources {
			h.Word(uint64(index))
			h.Word(uint64(source))
			h.Word(ends.serials[i])
		}
	}
}
