package check

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/declare"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/core"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/storage"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
)

// A footprint is what a system was seen to change, beside what it is able to see.
type footprint struct {
	inspect.System
	// access also has that of the observers that it has set off, and actors holds them and the system.
	access inspect.Access
	actors []*core.System
	app    *core.App
	engine *core.System
	// ran is set once it has not been skipped, which was first in frame firstRun.
	ran      bool
	firstRun int
	// alters is set once it has done more to entities than spawn them.
	alters bool
	// runaway is set once it has failed after a long time.
	runaway bool
	// losesWrites and overwrites are set once those slips have been reported.
	losesWrites, overwrites bool
	// variables holds the paths' names of the module variables that its code mentions.
	variables []string

	changes
	// sent and triggered say where it first did that to each event.
	sent, triggered map[string]turnEnd
}

// changes are the parts of a world that have been changed.
type changes struct {
	columns map[place]bool
	// rows holds the tables that have gained or lost rows.
	rows map[*storage.Layout]bool
	// resources holds relations and module variables too.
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
		variables: variablesOf((*inspect.World)(app.World()), s.Label),
		System:    s, access: s.Access(), app: app, engine: engine,
		changes: noChanges(), sent: map[string]turnEnd{}, triggered: map[string]turnEnd{}, actors: []*core.System{engine},
	}
}

func variablesOf(w *inspect.World, system string) []string {
	return english.Words(w.VariablesUsedBy(system), func(name string) string { return inspect.VariablePath(name).Name })
}

// record takes in how a turn went.
func (f *footprint) record(notes []trace.Note, at turnEnd) {
	outcome := f.app.World().State(f.engine).Outcome
	if !f.ran && outcome != trace.Skipped {
		f.ran, f.firstRun = true, at.frame
	}
	f.runaway = f.runaway || outcome == trace.Errored && f.engine.Took > runaway
	for _, note := range notes {
		if _, known := f.sent[note.Subject]; note.Kind == trace.Sent && !known {
			f.sent[note.Subject] = at
		}
		if _, known := f.triggered[note.Subject]; note.Kind == trace.Triggered && note.More == 0 && !known {
			f.triggered[note.Subject] = at
		}
		if note.Kind == trace.Observed && note.More == 0 {
			f.addObserver(note.Observer)
		}
		f.alters = f.alters || note.Kind == trace.Despawned || note.Kind == trace.Inserted || note.Kind == trace.Removed
	}
}

// addObserver lets the system see what an observer does, which runs within its turns.
func (f *footprint) addObserver(label string) {
	isIt := func(s *core.System) bool { return s.Label == label }
	all := f.app.Systems()
	if slices.ContainsFunc(f.actors, isIt) || !slices.ContainsFunc(all, isIt) {
		return
	}
	f.actors = append(f.actors, all[slices.IndexFunc(all, isIt)])
	observer, _ := (*inspect.World)(f.app.World()).System(label)
	access := observer.Access()
	f.variables = append(f.variables, variablesOf((*inspect.World)(f.app.World()), label)...)
	f.access.World = f.access.World || access.World
	f.access.Reads.Resources = slices.Concat(f.access.Reads.Resources, access.Reads.Resources, access.Writes.Resources)
	f.access.Reads.Relations = slices.Concat(f.access.Reads.Relations, access.Reads.Relations)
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
		name, isVariable := inspect.Path{Name: resource}.Variable()
		switch {
		case isVariable && (other.resources[resource] || slices.Contains(other.variables, resource)):
			data = append(data, fmt.Sprintf("variable(%q)", name))
		case !isVariable && (other.access.World || other.resources[resource] || other.declares(resource)):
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
	reads := f.access.Reads
	return slices.Contains(reads.Resources, resource) || slices.Contains(reads.Relations, resource) || slices.Contains(f.access.Writes.Resources, resource)
}

// queried returns the components and relations that its queries ask of a table's rows.
func (f *footprint) queried(layout *storage.Layout) (types []*storage.Type) {
	table := &storage.Table{Layout: layout}
	for _, actor := range f.actors {
		for _, q := range actor.Queries {
			if whole := (core.Term{Role: declare.And, Terms: q.Terms}); whole.Admits(table) {
				for term := range whole.Leaves() {
					types = append(types, term.Type)
				}
			}
		}
	}
	return types
}

// mayHaveWritten is changed, but also counts the rows that it has moved, and its Local.
func (f *footprint) mayHaveWritten(name string) bool {
	return f.changed(name) || len(f.rows) > 0 || strings.HasPrefix(name, storage.LocalPrefix+f.Label)
}

// changed reports whether the system was seen to change a component or a resource.
func (f *footprint) changed(name string) bool {
	for column := range f.columns {
		if column.component.Name == name {
			return true
		}
	}
	return f.resources[name]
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
