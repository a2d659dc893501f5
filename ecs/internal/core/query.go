package core

import (
	"fmt"
	"unsafe"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/declare"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/storage"
)

// A Query finds the rows that a system asked for.
type Query struct {
	Terms []Term

	world   *World
	system  *System
	matches []*Match
	byTable []*Match // nil where a table does not match
	// epoch is the store's Epoch at the time when the matches were found.
	epoch int
}

// MaxTypedTerms is the number of components in the widest row of package ecs.
const MaxTypedTerms = 6

// A Match is a table that a query admits.
type Match struct {
	// Fields repeats where the columns lie, so that the row loop finds all it needs in one place.
	Fields [MaxTypedTerms]Field
	Table  *storage.Table
	Query  *Query
	// Columns has one for each term that is read or written: nil for an optional one that the table lacks.
	Columns []*storage.Column
	// tracked holds those that are written and keep ticks.
	tracked []*storage.Column
	// rowTerms holds the terms that some of the table's rows may fail, such as Changed.
	rowTerms []Term
}

// A Field says where one component of a match's rows lies. It is zero where there is none.
type Field struct {
	First unsafe.Pointer
	Size  uintptr
}

// At returns the address of one row's component.
func (f Field) At(row int) unsafe.Pointer { return unsafe.Add(f.First, uintptr(row)*f.Size) }

// NewQuery adds a query to a system.
func (a *App) NewQuery(system *System, terms []Term) (*Query, error) {
	w := a.world
	for _, term := range terms {
		for leaf := range term.Leaves() {
			if err := w.checkTerm(leaf, term.Type == nil); err != nil {
				return nil, err
			}
			if leaf.Role == declare.Added || leaf.Role == declare.Changed {
				w.store.Track(leaf.Type, w.addTick())
			}
		}
	}
	q := &Query{Terms: terms, world: w, system: system}
	system.Declare(Param{Kind: "Query", Query: q})
	return q, nil
}

func (w *World) checkTerm(term Term, nested bool) error {
	switch t := term.Type; {
	case t.Kind == storage.Relation && term.Role != declare.With && term.Role != declare.Without:
		return fmt.Errorf("%s is a relation, so a query can only filter by it, with With and Without. To follow its links, ask for Relations", t)
	case nested && term.InRow():
		return fmt.Errorf("And, Or and Not take filters, not the component %s. Write With(%[1]s)", t) //nolint:staticcheck // And is a name.
	case term.Role == declare.Writes && (t == w.builtin.parent || t == w.builtin.children):
		return fmt.Errorf("%s cannot be written through a query: %s", t, t.Managed)
	}
	return nil
}

// refresh takes in the tables that are new since the last call.
func (q *Query) refresh() {
	store := &q.world.store
	if q.epoch != store.Epoch {
		q.matches, q.byTable, q.epoch = nil, nil, store.Epoch
	}
	for len(q.byTable) < len(store.Tables) {
		match := q.match(store.Tables[len(q.byTable)])
		q.byTable = append(q.byTable, match)
		if match != nil {
			q.matches = append(q.matches, match)
		}
	}
}

// Whole returns all of the query's terms as one.
func (q *Query) Whole() Term { return Term{Role: declare.And, Terms: q.Terms} }

// Admits reports whether some row of a table could match the query.
func (q *Query) Admits(table *storage.Layout) bool { return q.Whole().Admits(table) }

// match returns how a table matches the query, or nil if none of its rows can.
func (q *Query) match(table *storage.Table) *Match {
	if !q.Admits(table.Layout) {
		return nil
	}
	match := &Match{Table: table, Query: q}
	for _, term := range q.Terms {
		if term.match(table.Layout, nil) == dependsOnRow {
			match.rowTerms = append(match.rowTerms, term)
		}
		if !term.InRow() {
			continue
		}
		column := table.Column(term.Type)
		if i := len(match.Columns); i < MaxTypedTerms && column != nil {
			match.Fields[i].Size = term.Type.Size
		}
		match.Columns = append(match.Columns, column)
		if term.Role == declare.Writes && term.Type.Tracked && column != nil {
			match.tracked = append(match.tracked, column)
		}
	}
	return match
}

func (q *Query) updateAddresses() {
	q.refresh()
	for _, match := range q.matches {
		match.updateAddresses()
	}
}

// updateAddresses points the fields at the columns, which move when they grow. It writes
// only if they have moved, so goroutines may share a match that is up to date.
func (m *Match) updateAddresses() {
	for i, column := range m.Columns[:min(len(m.Columns), MaxTypedTerms)] {
		if column != nil && m.Fields[i].First != column.At(0) {
			m.Fields[i].First = column.At(0)
		}
	}
}

// markChanged counts rows as changed, because they are about to be handed out through Mut.
func (m *Match) markChanged(from, to int, now storage.Tick) {
	for _, column := range m.tracked {
		for row := from; row < to; row++ {
			column.Ticks[row].Changed = now
		}
	}
}

// passes reports whether one row of a matching table matches too.
func (q *Query) passes(match *Match, index int) bool {
	if len(match.rowTerms) == 0 {
		return true
	}
	row := Row{q.world, match.Table, index, q.world.systems[q.system.Index].LastRun}
	for i := range match.rowTerms {
		if match.rowTerms[i].match(match.Table.Layout, &row) != yes {
			return false
		}
	}
	return true
}

// Get visits one entity. The match is nil if the query does not admit it.
func (q *Query) Get(e Entity) (*Match, int) {
	slot := q.world.store.Pool.Find(e)
	if slot == nil {
		return nil, 0
	}
	q.refresh()
	match, row := q.byTable[slot.Table], int(slot.Row)
	if match == nil || !q.passes(match, row) {
		return nil, 0
	}
	match.updateAddresses()
	match.markChanged(row, row+1, q.world.progress.Tick)
	return match, row
}

// Count returns the number of rows, but may stop counting once it has reached enough.
// It marks none as changed.
func (q *Query) Count(enough int) int {
	q.refresh()
	count := 0
	for _, match := range q.matches {
		if len(match.rowTerms) == 0 {
			count += match.Table.Len()
		}
		for row := 0; len(match.rowTerms) > 0 && row < match.Table.Len() && count < enough; row++ {
			if q.passes(match, row) {
				count++
			}
		}
		if count >= enough {
			break
		}
	}
	return count
}
