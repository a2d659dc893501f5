package storage

// A running system may hold pointers into columns, and a column moves when it grows.
// So an entity that must exist at once, in the middle of a system, goes into a staging
// table. That has the same components as the entity's real table, its home, but it
// never grows. When the system returns, the staged rows move home.

const (
	// firstStagingRows is the capacity of a table's first staging table. Each further one has twice as much.
	firstStagingRows = 16
	// A staging table with a capacity above maxKeptStagingRows gives its memory back after use.
	maxKeptStagingRows = 1024
)

// Stage returns a staging table of home with room for a row, which the caller must add.
func (s *Store) Stage(home *Table) *Table {
	table := s.stagingWithRoom(home)
	if table.Len() == 0 {
		if cap(table.Entities) < table.maxRows {
			table.resize(table.maxRows)
		}
		s.staging = append(s.staging, table)
	}
	table.Arrivals = append(table.Arrivals, s.staged)
	s.staged++
	return table
}

func (s *Store) stagingWithRoom(home *Table) *Table {
	for _, table := range home.staging {
		if table.Len() < table.maxRows {
			return table
		}
	}
	return s.AddStaging(home)
}

// AddStaging gives a table one more staging table. That takes no memory until it is used.
func (s *Store) AddStaging(home *Table) *Table {
	layout := *home.Layout
	layout.Index, layout.maxRows = len(s.Tables), firstStagingRows<<len(home.staging)
	return s.addTable(&layout)
}

// Staged returns the number of entities in staging tables.
func (s *Store) Staged() int { return s.staged }

// FlushStaged moves every staged entity to its home table. Those that share a home keep their order.
func (s *Store) FlushStaged() {
	for _, table := range s.staging {
		home := s.Tables[table.Home]
		for row, e := range table.Entities {
			s.makeRoom(home)
			appendRow(e, s.Pool.At(e), home)
			for i, column := range home.Columns {
				column.extendFrom(table.Columns[i], row)
			}
		}
		table.emptyStaging()
	}
	s.staging, s.staged = s.staging[:0], 0
}

func (t *Table) emptyStaging() {
	t.Entities, t.Arrivals = t.Entities[:0], t.Arrivals[:0]
	for _, column := range t.Columns {
		column.Truncate(0)
	}
	if t.maxRows > maxKeptStagingRows {
		t.resize(0)
		t.Arrivals = nil
	}
}
