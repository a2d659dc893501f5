package storage

// A table grows in big strides, so that a burst of spawns copies little. When the
// frame is over it gives back what the burst did not need, so that an entity costs
// hardly more than its components. From frame to frame its room never shrinks,
// which is why a world that has stopped growing has stopped allocating.

// worthFitting is the number of rows below which spare room does not matter.
const worthFitting = 1024

// makeRoom makes sure that every column of a table has room for one more row.
func (s *Store) makeRoom(table *Table) {
	if len(table.Entities) == cap(table.Entities) {
		s.grow(table)
	}
}

func (s *Store) grow(table *Table) {
	rows := table.Len()
	table.resize(rows + max(4, min(rows, worthFitting), rows/2))
	if rows >= worthFitting {
		table.outgrown = rows
		s.grown = append(s.grown, table)
	}
}

// Fit trims the tables that have grown since the last call to a little more than
// their rows. One that has emptied again keeps its room for the next burst.
// It reports whether any had grown.
func (s *Store) Fit() (grown bool) {
	for _, table := range s.grown {
		rows := table.Len()
		if snug := rows + rows/32; rows > table.outgrown && snug < cap(table.Entities) {
			table.resize(snug)
		}
	}
	grown, s.grown = len(s.grown) > 0, s.grown[:0]
	return grown
}

// resize gives every column room for just that many rows.
func (t *Table) resize(rows int) {
	t.Entities = withCapacity(t.Entities, rows)
	for _, column := range t.Columns {
		if column.resize(rows); column.Type.Watched {
			column.Ticks = withCapacity(column.Ticks, rows)
		}
	}
}

func withCapacity[T any](s []T, capacity int) []T { return append(make([]T, 0, capacity), s...) }
