package check

import (
	"slices"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/core"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/storage"
)

// A footprint is what a system was seen to change, beside what it is able to see.
type footprint struct {
	inspect.System
	access inspect.Access
	app    *core.App
	engine *core.System
	// ran is set once it has not been skipped, which was first in frame firstRun.
	ran      bool
	firstRun int
	// alters is set once it has done more to entities than spawn them.
	alters bool
	// runaway is set once it has failed after a long time.
	runaway bool

	changes
	// sent says where it first sent each event.
	sent map[string]turnEnd
}

// changes are the parts of a world that have been changed.
type changes struct {
	columns map[place]bool
	// rows holds the tables that have gained or lost rows.
	rows      map[*storage.Layout]bool
	resources map[string]bool
}

func noChanges() changes {
	return changes{map[place]bool{}, map[*storage.Layout]bool{}, map[string]bool{}}
}

// A place is a column of a table.
type place struct {
	table     *storage.Layout
	component *storage.Type
}

func newFootprint(s inspect.System, app *core.App, engine *core.System) *footprint {
	return &footprint{
		System: s, access: s.Access(), app: app, engine: engine,
		changes: noChanges(), sent: map[string]turnEnd{},
	}
}

// record takes in how a turn went.
func (f *footprint) record(notes []inspect.Note, at turnEnd) {
	outcome := f.app.World().State(f.engine).Outcome
	if !f.ran && outcome != inspect.Skipped {
		f.ran, f.firstRun = true, at.frame
	}
	f.runaway = f.runaway || outcome == inspect.Errored && f.engine.Took > runaway
	for _, note := range notes {
		if _, known := f.sent[note.Subject]; note.Kind == inspect.Sent && !known {
			f.sent[note.Subject] = at
		}
		f.alters = f.alters || note.Kind == inspect.Despawned || note.Kind == inspect.Inserted || note.Kind == inspect.Removed
	}
}

// shared names the data through which the order of two systems could matter.
func shared(a, b *footprint) []string {
	if !a.ran || !b.ran {
		return nil
	}
	data := slices.Concat(a.shows(b), b.shows(a))
	for event := range a.sent {
		if _, too := b.sent[event]; too {
			data = append(data, event) // Readers get them in the order sent.
		}
	}
	slices.Sort(data)
	return slices.Compact(data)
}

// shows names what f changes that other can see, or changes too.
func (f *footprint) shows(other *footprint) (data []string) {
	for resource := range f.resources {
		if other.access.World || other.resources[resource] || other.declares(resource) {
			data = append(data, resource)
		}
	}
	for column := range f.columns {
		if other.access.World || other.columns[column] || slices.Contains(other.queried(column.table), column.component) {
			data = append(data, column.component.Name)
		}
	}
	for table := range f.rows {
		seen := other.queried(table)
		for _, t := range table.Types {
			if other.columns[place{table, t}] || f.alters && other.app.ReadsRemovals(other.engine, t) {
				seen = append(seen, t)
			}
		}
		for _, t := range seen {
			data = append(data, t.Name)
		}
		// Spawning into one table is no sharing. Commands on an entity that is kept by its id are.
		if len(seen) == 0 && (other.access.World || other.rows[table] && (f.alters || other.alters)) {
			data = append(data, "entities")
		}
	}
	return data
}

func (f *footprint) declares(resource string) bool {
	return slices.Contains(f.access.Reads.Resources, resource) || slices.Contains(f.access.Writes.Resources, resource)
}

// queried returns the components that the system's queries ask of a table's rows.
func (f *footprint) queried(layout *storage.Layout) (types []*storage.Type) {
	table := &storage.Table{Layout: layout}
	for _, q := range f.engine.Queries {
		if !slices.ContainsFunc(q.Terms, func(term core.Term) bool { return !term.Admits(table) }) {
			for _, term := range q.Terms {
				for leaf := range term.Leaves() {
					types = append(types, leaf.Type)
				}
			}
		}
	}
	return types
}

// wrote reports whether the system was seen to change a component or a resource.
func (f *footprint) wrote(name string) bool {
	for column := range f.columns {
		if column.component.Name == name {
			return true
		}
	}
	return f.resources[name] || len(f.rows) > 0 || strings.HasPrefix(name, localPrefix+f.Label)
}

// downstream returns the systems that some chain of data leads to from these, and these.
func (s *survey) downstream(sources ...string) map[string]bool {
	reached := map[string]bool{}
	for ; len(sources) > 0; sources = sources[1:] {
		from := s.footprints[sources[0]]
		if reached[from.Label] {
			continue
		}
		reached[from.Label] = true
		for label, to := range s.footprints {
			reads := func(event string) bool { _, sent := from.sent[event]; return sent }
			if !reached[label] && (len(from.shows(to)) > 0 || slices.ContainsFunc(to.access.Reads.Events, reads)) {
				sources = append(sources, label)
			}
		}
	}
	return reached
}
