package inspect

import (
	"iter"
	"slices"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/storage"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
)

// A Change is one difference between two worlds.
type Change struct {
	Kind ChangeKind
	// Path has no name where an entity was spawned or despawned.
	Path     Path
	Old, New value.Value
}

// A ChangeKind says what a [Change] reports.
type ChangeKind uint8

// The kinds of change. A resource that comes or goes counts as a component.
const (
	ValueChanged ChangeKind = iota
	ComponentInserted
	ComponentRemoved
	EntitySpawned
	EntityDespawned
)

// Diff yields what differs between two worlds, which may come from different Apps: first
// entities, then links, despawns, resources and variables. A spawned entity is followed by
// an insert for each of its components. Diff is fast for snapshots that share memory.
func Diff(before, after *World) iter.Seq[Change] {
	return func(yield func(Change) bool) {
		d := differ{before, after, yield}
		_ = d.entities() && d.links() && d.despawns() && d.resources()
	}
}

// A differ's methods report whether to go on.
type differ struct {
	before, after *World
	yield         func(Change) bool
}

// sameRows returns the table of w that has the same components and rows as table, or nil.
func sameRows(w *World, table *storage.Table) *storage.Table {
	if tables := w.core().Store().Tables; table.Index < len(tables) {
		other := tables[table.Index]
		if other == table || slices.EqualFunc(other.Types, table.Types, sameName) && slices.Equal(other.Entities, table.Entities) {
			return other
		}
	}
	return nil
}

func sameName(a, b *storage.Type) bool { return a.Name == b.Name }

func (d differ) entities() bool {
	for _, table := range d.after.core().Store().Tables {
		if old := sameRows(d.before, table); old != nil {
			if !d.columns(old, table) {
				return false
			}
			continue
		}
		for row, e := range table.Entities {
			if !d.entity(e, table, row) {
				return false
			}
		}
	}
	return true
}

// columns compares two tables with the same rows.
func (d differ) columns(old, table *storage.Table) bool {
	for i, column := range table.Columns {
		if column.Same(old.Columns[i]) {
			continue
		}
		for row, e := range table.Entities {
			if !d.cell(Path{Entity: e, Name: column.Type.Name}, old.Columns[i], row, column, row) {
				return false
			}
		}
	}
	return true
}

func (d differ) entity(e ecs.Entity, table *storage.Table, row int) bool {
	oldTable, oldRow := d.before.core().Store().Locate(e)
	var oldColumns []*storage.Column
	if oldTable != nil {
		oldColumns = oldTable.Columns
	} else if !d.yield(Change{Kind: EntitySpawned, Path: Path{Entity: e}}) {
		return false
	}
	return d.cells(e, oldColumns, oldRow, table.Columns, row)
}

func (d differ) resources() bool {
	before, after := d.before.core(), d.after.core()
	return d.cells(0, before.Resources(), 0, after.Resources(), 0) && d.cells(0, before.VariableColumns(), 0, after.VariableColumns(), 0)
}

// cells compares one row of two sets of columns, which it pairs by name.
func (d differ) cells(e ecs.Entity, oldColumns []*storage.Column, oldRow int, columns []*storage.Column, row int) bool {
	for _, column := range columns {
		path := Path{Entity: e, Name: column.Type.PathName()}
		if old := columnNamedLike(oldColumns, column); old != nil {
			if !d.cell(path, old, oldRow, column, row) {
				return false
			}
		} else if !d.yield(Change{Kind: ComponentInserted, Path: path, New: column.Value(row)}) {
			return false
		}
	}
	for _, old := range oldColumns {
		path := Path{Entity: e, Name: old.Type.PathName()}
		if columnNamedLike(columns, old) == nil && !d.yield(Change{Kind: ComponentRemoved, Path: path, Old: old.Value(oldRow)}) {
			return false
		}
	}
	return true
}

func columnNamedLike(columns []*storage.Column, of *storage.Column) *storage.Column {
	for _, column := range columns {
		if column.Type.Kind == of.Type.Kind && sameName(column.Type, of.Type) {
			return column
		}
	}
	return nil
}

func (d differ) cell(path Path, old *storage.Column, oldRow int, column *storage.Column, row int) bool {
	t, sameGoType := column.Type, column.Type.Type == old.Type.Type
	if sameGoType && t.Same(old.At(oldRow), column.At(row), 1) {
		return true
	}
	found := func(fields []string, a, b value.Value) bool {
		path.Fields = fields
		return d.yield(Change{Kind: ValueChanged, Path: path, Old: a, New: b})
	}
	if sameGoType && !t.IsDynamic() {
		return t.Differences(old.At(oldRow), column.At(row), nil, found)
	}
	return value.Differences(old.Value(oldRow), column.Value(row), nil, found)
}

// links reports each live entity whose list of targets has changed.
func (d differ) links() bool {
	before, after := d.before.core(), d.after.core()
	for _, relation := range after.Types().All {
		if relation.Kind != storage.Relation {
			continue
		}
		oldRelation := before.Types().Exact(storage.Relation, relation.Name)
		for e := range after.Store().ChangedSources(relation, before.Store(), oldRelation) {
			old, targets := before.Store().Targets(oldRelation, e), after.Store().Targets(relation, e)
			path := Path{Entity: e, Name: relation.Name}
			if !slices.Equal(old, targets) && !d.yield(Change{Kind: ValueChanged, Path: path, Old: value.OfEntities(old), New: value.OfEntities(targets)}) {
				return false
			}
		}
	}
	return true
}

func (d differ) despawns() bool {
	for _, old := range d.before.core().Store().Tables {
		if sameRows(d.after, old) != nil {
			continue
		}
		for _, e := range old.Entities {
			if !d.after.Valid(e) && !d.yield(Change{Kind: EntityDespawned, Path: Path{Entity: e}}) {
				return false
			}
		}
	}
	return true
}
