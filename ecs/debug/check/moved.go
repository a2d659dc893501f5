package check

import (
	"fmt"
	"slices"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/storage"
)

// A Go system that moves rows through the World leaves its Mut pointers behind. This file
// finds a write through one that went into a cell which no entity has any more.

// An exposedColumn is a column that such a system can write, as it was before the turn.
type exposedColumn struct {
	table *storage.Table
	// cells is the column itself as it lay in memory, and values a copy of what it held.
	cells    storage.Column
	values   *storage.Column
	entities []ecs.Entity
}

// exposedColumns returns nothing unless the system takes the World.
func (s *survey) exposedColumns(f *footprint) (exposed []exposedColumn) {
	if f == nil || !f.engine.UsesWorld || f.Builtin || !isGo(f.System) {
		return nil
	}
	for _, table := range storeOf(s.run.world).Tables {
		for _, column := range table.Columns {
			if table.Len() > 0 && slices.Contains(f.engine.Writes, column.Type) {
				exposed = append(exposed, exposedColumn{table, *column, column.Freeze(nil), slices.Clone(table.Entities)})
			}
		}
	}
	return exposed
}

// lostWrite returns an entity that has moved within its table with its value unchanged, while
// the cell that it left has been written.
func (c exposedColumn) lostWrite(w *inspect.World) ecs.Entity {
	t, now := c.cells.Type, c.table.Column(c.cells.Type)
	firstVacated := c.table.Len()
	if now.At(0) != c.cells.At(0) {
		firstVacated = 0 // The column has grown into new memory.
	}
	blank := t.Make(1)
	for row := firstVacated; row < len(c.entities); row++ {
		table, newRow := storeOf(w).Locate(c.entities[row])
		left, was := c.cells.At(row), c.values.At(row)
		if table == c.table && t.Same(now.At(newRow), was, 1) && !t.Same(left, was, 1) && !t.Same(left, blank, 1) {
			return c.entities[row]
		}
	}
	return 0
}

// findLostWrites is called after the system's turn. It reports each system once.
func (c *checker) findLostWrites(system *footprint, exposed []exposedColumn, at turnEnd) {
	w := c.survey.run.world
	for _, column := range exposed {
		e := column.lostWrite(w)
		if e == 0 || system.losesWrites {
			continue
		}
		system.losesWrites = true
		name := column.cells.Type.Name
		f := about(LostWrite, Note, system.System, at)
		f.Message = fmt.Sprintf("%s writes to %s through a pointer whose row has moved, so the write is lost", system.Label, name)
		f.Evidence = []string{fmt.Sprintf("in %s, a change through the World moved the row of %s, and its old place was written afterwards", frameName(at.frame), w.Label(e))}
		f.Remedy = "Spawn, despawn, insert and remove through Commands, or ask the query again afterwards."
		c.find(f)
	}
}
