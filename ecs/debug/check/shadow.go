package check

import (
	"slices"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/core"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/storage"
)

// A shadow is a copy of a running world, which shows what a turn has changed.
// Unlike a snapshot it can be brought up to date in parts. Comparing all of a
// script's objects after each of its systems would take far longer than they do.
type shadow struct {
	world   *core.World
	rows    map[*storage.Table][]ecs.Entity
	columns map[*storage.Column]*storage.Column
	links   map[string][]inspect.Link
	// bulky holds the variables and resources that are large and keep changing.
	bulky map[*storage.Column]bool
}

func newShadow(w *inspect.World) *shadow {
	return &shadow{
		world: (*core.World)(w), rows: map[*storage.Table][]ecs.Entity{}, columns: map[*storage.Column]*storage.Column{},
		links: map[string][]inspect.Link{}, bulky: map[*storage.Column]bool{},
	}
}

// catchUp takes in changes that are no system's.
func (s *shadow) catchUp() { s.record(&footprint{changes: noChanges()}, true) }

// record puts what has changed in a footprint. Unless thorough, it looks only at what the system declares.
func (s *shadow) record(f *footprint, thorough bool) {
	for _, table := range s.world.Store().Tables {
		moved := !slices.Equal(s.rows[table], table.Entities)
		if moved {
			s.rows[table], f.rows[table.Layout] = append(s.rows[table][:0], table.Entities...), true
		}
		var queried []*storage.Type
		if !moved && !thorough {
			queried = f.queried(table.Layout)
		}
		for _, column := range table.Columns {
			at := place{table.Layout, column.Type}
			changed := (moved || thorough || slices.Contains(queried, column.Type)) && table.Len() > 0 && s.changed(column)
			// Where rows have moved, every column differs, and only the signature tells which may have been written.
			if changed && (!moved || f.mayWrite(at)) {
				f.columns[at] = true
			}
		}
	}
	for _, column := range s.world.VariableColumns() {
		name := inspect.VariablePath(column.Type.Name).Name
		if mentions := slices.Contains(f.variables, name); (thorough || mentions) && s.changedOutsideTables(column, mentions) {
			f.resources[name] = true
		}
	}
	if thorough {
		s.recordLinks(f)
	}
	for _, column := range s.world.Resources() {
		t := column.Type
		if t.Kind == storage.Resource && !isEngineResource(t.Name) && (thorough || f.declares(t.Name)) &&
			s.changedOutsideTables(column, slices.Contains(f.access.Writes.Resources, t.Name)) {
			f.resources[t.Name] = true
		}
	}
}

func (s *shadow) recordLinks(f *footprint) {
	w := (*inspect.World)(s.world)
	for _, relation := range w.Relations() {
		if links := w.Links(relation.Name); !slices.Equal(links, s.links[relation.Name]) {
			s.links[relation.Name], f.resources[relation.Name] = slices.Clone(links), true
		}
	}
}

func (s *shadow) changed(column *storage.Column) bool {
	old := s.columns[column]
	s.columns[column] = column.Freeze(old)
	return s.columns[column] != old
}

// bulkyBytes is the size from which comparing a script's value takes far longer than a system does.
const bulkyBytes = 32 << 10

// changedOutsideTables stops comparing a script's large value once it has been seen to change.
// From then on, every system that can write it counts as a writer. The experiments tell whether that matters.
func (s *shadow) changedOutsideTables(column *storage.Column, canWrite bool) bool {
	if s.bulky[column] {
		return canWrite
	}
	known := s.columns[column] != nil
	changed := s.changed(column)
	s.bulky[column] = known && changed && column.Type.IsDynamic() && s.columns[column].Weight() > bulkyBytes
	return changed
}
