package storage

// A table's capacity grows in big steps, so that a burst of spawns copies little.
// When the frame is over, the table gives back what the burst did not need. Apart
// from that its capacity never shrinks, so a world that has stopped growing has
// stopped allocating.

// minRowsToFit is the number of rows below which spare room does not matter.
const minRowsToFit = 1024

// makeRoom makes sure that every column of a table has room for one more row.
func (s *Store) makeRoom(table *Table) {
	if len(table.Entities) == cap(table.Entities) {
		s.growTo(table, table.Len()+1)
	}
}

func (s *Store) growTo(table *Table, needed int) {
	rows := table.Len()
	table.resize(max(needed, rows+max(4, min(rows, minRowsToFit), rows/2)))
	if rows >= minRowsToFit {
		table.oldCapacity = rows
		s.grown = append(s.grown, table)
	}
}

// Fit trims the tables that have grown since the last call to a little more than
// their rows. One that has emptied again keeps its room for the next burst.
// It reports whether any had grown.
func (s *Store) Fit() (grown bool) {
	for _, table := range s.grown {
		rows := table.Len()
		if fitted := rows + rows/32; rows > table.oldCapacity && fitted < cap(table.Entities) {
			table.resize(fitted)
		}
	}
	grown, s.grown = len(s.grown) > 0, s.grown[:0]
	return grown
}

// resize gives every column room for exactly that many rows.
func (t *Table) resize(rows int) {
	t.Entities = withCapacity(t.Entities, rows)
	for _, column := range t.Columns {
		column.resize(rows)
		if column.Type.Tracked {
			column.Ticks = withCapacity(column.Ticks, rows)
		}
	}
}

func withCapacity[T any](s []T, capacity int) []T { return append(make([]T, 0, capacity), s...) }
