// Package memory serves the sandbox, and can change in any release.
// It is a model of the cache lines that a system's loops fetch, in three layouts of one world.
// Nothing here is measured, and the engine itself has only tables. docs/why-ecs.md states the model.
//
// Each layout has a file, which lists the bytes that a loop touches there. lines.go counts their cache lines.
package memory

import (
	"slices"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/core"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/storage"
)

// LineBytes is the size of a cache line. A processor fetches memory only in whole lines.
const LineBytes = 64

// A Layout is a way to keep components in memory.
type Layout uint8

// The layouts.
const (
	Objects Layout = iota
	Tables
	Sparse
)

// Layouts lists them all.
var Layouts = [...]Layout{Objects, Tables, Sparse}

func (l Layout) String() string { return [...]string{"objects", "tables", "sparse"}[l] }

// Figures holds a number for each layout.
type Figures [len(Layouts)]int

// A Component is one whose bytes a loop uses.
type Component struct {
	Name  string
	Bytes int
}

// A Loop goes once through all the rows of one query.
type Loop struct {
	// Query is written as in a script: "Mut(Transform), Velocity".
	Query string
	// Components leaves out tags and filters, which have no bytes to use.
	Components []Component
	// Rows counts the entities in the tables that match, and UsedBytes the bytes of their Components.
	Rows, UsedBytes int
	// TestsRows is set for a filter such as Changed. The model lets every row pass it.
	TestsRows bool

	store *storage.Store
	query *core.Query
	// used has the type of each of the Components, and matches says, by index, which tables match.
	used    []*storage.Type
	matches []bool
}

// LoopsOf returns one loop for each of a system's queries.
func LoopsOf(w *inspect.World, system inspect.System) []Loop {
	var loops []Loop
	for i, described := range system.Queries() {
		loop := newLoop((*core.World)(w).Store(), system.Engine().Queries[i])
		loop.Query = strings.Join(described.Terms, ", ")
		loops = append(loops, loop)
	}
	return loops
}

func newLoop(store *storage.Store, query *core.Query) Loop {
	l := Loop{store: store, query: query, matches: make([]bool, len(store.Tables))}
	for term := range query.Whole().Leaves() {
		l.TestsRows = l.TestsRows || term.DependsOnRow()
		if term.InRow() && term.Type.DataSize > 0 && !slices.Contains(l.used, term.Type) {
			l.used, l.Components = append(l.used, term.Type), append(l.Components, Component{term.Type.Name, term.Type.DataSize})
		}
	}
	for i, table := range store.Tables {
		l.matches[i] = query.Admits(table.Layout)
		if !l.matches[i] {
			continue
		}
		l.Rows += table.Len()
		for _, component := range l.used {
			if table.Has(component) {
				l.UsedBytes += table.Len() * component.DataSize
			}
		}
	}
	return l
}

// RowsUpTo returns the number of rows that the engine's loop has been through once it is done with an entity.
// It is zero for an entity that the loop does not meet.
func (l Loop) RowsUpTo(e ecs.Entity) int {
	home, row := l.store.Locate(e)
	if home == nil || !l.matches[home.Index] {
		return 0
	}
	for i, table := range l.store.Tables[:home.Index] {
		if l.matches[i] {
			row += table.Len()
		}
	}
	return row + 1
}

// CacheLines adds up the lines of all of a system's loops. Each loop begins with an empty cache.
func CacheLines(w *inspect.World, system inspect.System, layout Layout) (lines int) {
	for _, loop := range LoopsOf(w, system) {
		lines += loop.Lines(layout, loop.Rows)
	}
	return lines
}

// Moved returns the number of this frame's inserts and removes so far, and the bytes that they have copied.
func Moved(w *inspect.World) (moves int, bytes Figures) {
	traffic := (*core.World)(w).Traffic()
	return traffic.Moves, Figures{
		// A record that grows or shrinks is written again. A tag is only a flag in it.
		Objects: traffic.ResizedRowBytes,
		// The row goes to its new table, and the old table's last row fills the gap.
		Tables: traffic.NewRowBytes + traffic.OldRowBytes,
		// Only the component's own set changes.
		Sparse: traffic.ComponentBytes + traffic.Components*indexBytes,
	}
}
