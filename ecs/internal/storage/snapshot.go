package storage

import (
	"slices"
	"unsafe"
)

// A snapshot is made of frozen copies, which never change. Each snapshot is compared
// with an earlier one, and reuses the frozen columns and tables that are still the same.

// A share counts the snapshots that hold some frozen memory, so that its bytes are counted once.
type share struct{ holders, bytes int }

// hold adds a holder (1) or takes one away (-1). The first one takes the bytes, and the last one frees them.
func (s *share) hold(by int) int {
	s.holders += by
	if by > 0 && s.holders == 1 || by < 0 && s.holders == 0 {
		return by * s.bytes
	}
	return 0
}

func sizeOfSlice[T any](s []T) int {
	var element T
	return len(s) * int(unsafe.Sizeof(element))
}

// Freeze returns a frozen copy of the store. previous is an earlier copy, or a zero
// Store. It finds what is unchanged by comparing, because nothing else would catch
// a write through a slice, a map or a script's object.
func (s *Store) Freeze(previous *Store) Store {
	frozen := Store{Tables: make([]*Table, len(s.Tables))}
	if previous.poolShare != nil && s.Pool.Equal(&previous.Pool) {
		frozen.Pool, frozen.poolShare = previous.Pool, previous.poolShare
	} else {
		frozen.Pool.CopyFrom(&s.Pool)
		frozen.poolShare = &share{bytes: sizeOfSlice(s.Pool.Slots) + s.Pool.Births.Bytes()}
	}
	for i, table := range s.Tables {
		if i < len(previous.Tables) && previous.Tables[i].Layout == table.Layout {
			frozen.Tables[i] = table.freeze(previous.Tables[i])
		} else {
			frozen.Tables[i] = table.freeze(&Table{Columns: make([]*Column, len(table.Columns))})
		}
	}
	frozen.relations, frozen.linksMade = freezeLinks(s.relations), s.linksMade
	return frozen
}

func (t *Table) freeze(previous *Table) *Table {
	sameRows := previous.Layout != nil && slices.Equal(t.Entities, previous.Entities)
	if sameRows && t.Len() == 0 {
		return previous
	}
	var buffer [16]*Column // On the stack, so that an unchanged table allocates nothing.
	columns := buffer[:0]
	for i, column := range t.Columns {
		columns = append(columns, column.Freeze(previous.Columns[i]))
	}
	if sameRows && slices.Equal(columns, previous.Columns) {
		return previous
	}
	frozen := &Table{Layout: t.Layout, Entities: previous.Entities, entitiesShare: previous.entitiesShare, Columns: append([]*Column(nil), columns...)}
	if !sameRows {
		frozen.Entities, frozen.entitiesShare = slices.Clone(t.Entities), &share{bytes: sizeOfSlice(t.Entities)}
	}
	frozen.share.bytes = int(unsafe.Sizeof(*t)) + sizeOfSlice(t.Columns)
	return frozen
}

// Freeze returns a frozen copy of the column. If previous, an earlier frozen copy
// or nil, still has the same content, it returns that instead.
func (c *Column) Freeze(previous *Column) *Column {
	if previous != nil && c.Same(previous) {
		return previous
	}
	frozen := &Column{Type: c.Type, Ticks: slices.Clone(c.Ticks), len: c.len, cap: c.len, size: c.size}
	if c.len > 0 {
		frozen.data = c.Type.Clone(c.data, c.len)
	}
	frozen.share.bytes = int(unsafe.Sizeof(*c)) + c.Type.CloneBytes(frozen.data, c.len) + sizeOfSlice(c.Ticks)
	return frozen
}

// Weight returns the bytes that a frozen column takes.
func (c *Column) Weight() int { return c.share.bytes }

// Hold counts one more (1) or one fewer (-1) holder of a frozen column, and
// returns the bytes that this takes or frees.
func (c *Column) Hold(by int) int { return c.share.hold(by) }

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
	for _, links := range s.relations {
		bytes += links.hold(by)
	}
	return bytes
}

// Restore makes the column a copy of a frozen one.
func (c *Column) Restore(frozen *Column) {
	c.Truncate(0)
	if frozen.len > c.cap {
		c.resize(frozen.len)
	}
	c.len, c.Ticks = frozen.len, append(c.Ticks, frozen.Ticks...)
	c.Type.MoveAll(c.data, frozen.data, c.len)
	c.Type.Unshare(c.data, c.len)
}

// Restore makes the store a copy of a frozen one.
func (s *Store) Restore(frozen *Store) {
	s.Pool.CopyFrom(&frozen.Pool)
	s.grown = s.grown[:0]
	s.relations, s.linksMade = cloneLinks(frozen.relations), frozen.linksMade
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

// matchTables gives the store tables of exactly those layouts. Even empty tables matter,
// because queries visit tables in order of creation: a run that goes on from the
// snapshot must create its tables in the same order as a fresh run would.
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

	// Indexing comes last, because Arrange may have put a staging table before its home.
	clear(s.byArchetype)
	for _, table := range s.Tables {
		table.edges, table.staging = nil, nil
	}
	for _, table := range s.Tables {
		s.index(table)
	}
}
