package storage

// SpawnCopies adds count entities to a table, each with its own copy of the table's last row.
func (s *Store) SpawnCopies(table *Table, count int, now Tick) {
	first := table.Len()
	if first+count > cap(table.Entities) {
		s.growTo(table, first+count)
	}
	for range count {
		e, slot := s.Pool.Take()
		appendRow(e, slot, table)
	}
	for _, column := range table.Columns {
		// Each copy doubles the stretch that the next one can copy from.
		original := first - 1
		for done := 1; done <= count; done *= 2 {
			column.Type.MoveAll(column.At(original+done), column.At(original), min(done, count+1-done))
		}
		column.len += count
		if count > 0 {
			column.Type.Unshare(column.At(first), count)
		}
		for column.Type.Tracked && len(column.Ticks) < column.len {
			column.Ticks = append(column.Ticks, Ticks{now, now})
		}
	}
}

// DespawnTable removes all entities of a table, in the order of their rows.
func (s *Store) DespawnTable(table *Table) {
	for _, e := range table.Entities {
		s.Pool.Release(e)
	}
	table.Entities = table.Entities[:0]
	for _, column := range table.Columns {
		column.Truncate(0)
	}
}
