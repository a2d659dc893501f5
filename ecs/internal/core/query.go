package core

import (
	"fmt"
	"slices"
	"unsafe"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/storage"
)

// A Role says what a query wants of a component.
type Role uint8

// The roles. A row holds the components that are read or written; the others filter.
const (
	Reads Role = iota
	Writes
	With
	Without
	Added
	Changed
)

// A Term is one component of a query.
type Term struct {
	Type *storage.Type
	Role Role
}

// String writes the term as a script would: Transform, Mut(Transform), Without(Frozen).
func (t Term) String() string {
	if t.Role == Reads {
		return t.Type.Name
	}
	return [...]string{Writes: "Mut", With: "With", Without: "Without", Added: "Added", Changed: "Changed"}[t.Role] + "(" + t.Type.Name + ")"
}

// Admits reports whether the term lets a table's rows in, ticks aside.
func (t Term) Admits(table *storage.Table) bool { return table.Has(t.Type) != (t.Role == Without) }

// Passes reports whether a row of a table that the term admits is new enough for it.
func (t Term) Passes(table *storage.Table, row int, since, now storage.Tick) bool {
	if t.Role != Added && t.Role != Changed {
		return true
	}
	ticks := table.Column(t.Type).Ticks[row]
	if t.Role == Added {
		return since < ticks.Added && ticks.Added <= now
	}
	return since < ticks.Changed && ticks.Changed <= now
}

// A Query finds the rows that a system asked for.
type Query struct {
	Terms []Term

	world  *World
	system *System
	// recent holds the Added and Changed terms.
	recent  []Term
	matches []*Match
	byTable []*Match // nil where a table does not match
	epoch   int
}

// MostTypedTerms is the number of components in the widest row of package ecs.
const MostTypedTerms = 6

// A Match is a table that a query admits.
type Match struct {
	// Fields is laid out for the row loop, which reads nothing else.
	Fields [MostTypedTerms]Field
	Table  *storage.Table
	// Columns has one for each term that is read or written.
	Columns []*storage.Column
	// watched holds those that are written and keep ticks.
	watched []*storage.Column
}

// A Field says where one component of a match's rows lies.
type Field struct {
	First unsafe.Pointer
	Size  uintptr
}

// At returns the address of one row's component.
func (f Field) At(row int) unsafe.Pointer { return unsafe.Add(f.First, uintptr(row)*f.Size) }

// NewQuery adds a query to a system.
func (a *App) NewQuery(system *System, terms []Term) (*Query, error) {
	q := &Query{Terms: terms, world: a.world, system: system}
	for _, term := range terms {
		if hierarchy := a.world.builtin; term.Role == Writes && (term.Type == hierarchy.parent || term.Type == hierarchy.children) {
			return nil, fmt.Errorf("%s cannot be written through a query: %s", term.Type, term.Type.Managed)
		}
		if term.Role == Added || term.Role == Changed {
			a.world.store.Watch(term.Type, a.world.addTick())
			q.recent = append(q.recent, term)
		}
		system.Declare(term.Type, term.Role == Writes)
	}
	system.Queries = append(system.Queries, q)
	return q, nil
}

// refresh takes in the tables that are new since the last call.
func (q *Query) refresh() {
	store := &q.world.store
	if q.epoch != store.Epoch {
		q.matches, q.byTable, q.epoch = nil, nil, store.Epoch
	}
	for len(q.byTable) < len(store.Tables) {
		match := q.match(store.Tables[len(q.byTable)])
		if q.byTable = append(q.byTable, match); match != nil {
			q.matches = append(q.matches, match)
		}
	}
}

func (q *Query) match(table *storage.Table) *Match {
	if slices.ContainsFunc(q.Terms, func(term Term) bool { return !term.Admits(table) }) {
		return nil
	}
	match := &Match{Table: table}
	for _, term := range q.Terms {
		if term.Role != Reads && term.Role != Writes {
			continue
		}
		column := table.Column(term.Type)
		if i := len(match.Columns); i < MostTypedTerms {
			match.Fields[i].Size = term.Type.Size
		}
		match.Columns = append(match.Columns, column)
		if term.Role == Writes && term.Type.Watched {
			match.watched = append(match.watched, column)
		}
	}
	return match
}

func (q *Query) aim() {
	q.refresh()
	for _, match := range q.matches {
		match.aim()
	}
}

// aim points the fields at the columns, which may have moved. It writes only if
// they have, so goroutines may share a match that is aimed already.
func (m *Match) aim() {
	for i, column := range m.Columns[:min(len(m.Columns), MostTypedTerms)] {
		if first := column.At(0); m.Fields[i].First != first {
			m.Fields[i].First = first
		}
	}
}

// visit counts rows as changed, because they are about to be handed out through Mut.
func (m *Match) visit(from, to int, now storage.Tick) {
	for _, column := range m.watched {
		for row := from; row < to; row++ {
			column.Ticks[row].Changed = now
		}
	}
}

func (q *Query) passes(table *storage.Table, row int) bool {
	for _, term := range q.recent {
		if !term.Passes(table, row, q.world.systems[q.system.Index].LastRun, q.world.progress.Tick) {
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
	if match == nil || !q.passes(match.Table, row) {
		return nil, 0
	}
	match.aim()
	match.visit(row, row+1, q.world.progress.Tick)
	return match, row
}

// Count returns the number of rows, but stops counting once it has reached enough.
// It visits none.
func (q *Query) Count(enough int) int {
	q.refresh()
	count := 0
	for _, match := range q.matches {
		if len(q.recent) == 0 {
			count += match.Table.Len()
		}
		for row := 0; len(q.recent) > 0 && row < match.Table.Len() && count < enough; row++ {
			if q.passes(match.Table, row) {
				count++
			}
		}
		if count >= enough {
			break
		}
	}
	return count
}
