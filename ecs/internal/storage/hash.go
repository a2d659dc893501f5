package storage

import (
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/entity"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/value"
)

// Recordings hold these hashes, so what goes into them, and in which order, must
// never change. The rest of version 1's hash is in package core.

var entityShape = value.MustShape[entity.Entity]()

// Hash adds the ids to come, the entities in the order of their rows, their
// components and their links.
func (s *Store) Hash(h *value.Hash, depth value.Depth) {
	h.Word(uint64(len(s.Pool.Slots)))
	for free := range s.Pool.FreeList() {
		h.Word(uint64(free))
	}
	for _, table := range s.Tables {
		if table.Len() == 0 {
			continue
		}
		value.HashSlice(h, entityShape, table.Entities)
		// The columns are added up, because their order follows type ids, which are no part of the state.
		var columns value.Hash
		for _, column := range table.Columns {
			columns += column.Hash(depth)
		}
		h.Word(uint64(columns))
	}
	for _, links := range s.relations {
		links.hash(h)
	}
}

// Hash sums up the column: its type's name, its cells and their ticks.
func (c *Column) Hash(depth value.Depth) value.Hash {
	var h value.Hash
	h.Text(c.Type.Name)
	if c.Type.HashCells != nil && depth == value.Version1 {
		c.Type.HashCells(&h, c)
	} else {
		c.Type.Hash(&h, c.data, c.len, depth)
	}
	value.HashList(&h, c.Ticks, func(r value.Record, ticks Ticks) value.Record {
		return r.Words(uint64(ticks.Added), uint64(ticks.Changed))
	})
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
