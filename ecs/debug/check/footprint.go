package check

import (
	"slices"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/sharing"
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
	// failed is set once it has failed, and runaway once it has done so after a long time.
	failed, runaway bool
	// losesWrites and overwrites are set once those slips have been reported.
	losesWrites, overwrites bool
	// variables holds the paths' names of the module variables that its code mentions.
	variables []string

	changes
	// sent and triggered say where it first did that to each event.
	sent, triggered map[string]turnEnd
	// observed sums all that up, once the survey has ended.
	observed sharing.Access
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
	f.failed = f.failed || outcome == trace.Errored
	f.runaway = f.runaway || outcome == trace.Errored && f.engine.Stopwatch.Latest > runaway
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

// sumUp puts the footprint in the terms of the rule for sharing.
func (f *footprint) sumUp() {
	var writes []sharing.Write
	for column := range f.columns {
		writes = append(writes, sharing.Write{Data: column.component, Table: column.table})
	}
	for _, t := range f.app.World().Types().All {
		_, sent := f.sent[t.Name]
		if t.Kind == storage.Event && sent || t.Kind != storage.Event && t.Kind != storage.Component && f.resources[t.PathName()] {
			writes = append(writes, sharing.Write{Data: t})
		}
	}
	f.observed = sharing.Observed((*inspect.World)(f.app.World()), f.System, writes)
}

// shared names the data through which the order of two systems could matter.
func shared(a, b *footprint) []string {
	if !a.ran || !b.ran {
		return nil
	}
	return slices.Sorted(slices.Values(dataOf(sharing.Between(a.observed, b.observed))))
}

func (f *footprint) declares(resource string) bool {
	reads := f.access.Reads
	return slices.Contains(reads.Resources, resource) || slices.Contains(reads.Relations, resource) || slices.Contains(f.access.Writes.Resources, resource)
}

// queried returns the components and relations that its queries ask of a table's rows.
func (f *footprint) queried(layout *storage.Layout) (types []*storage.Type) {
	for _, actor := range f.actors {
		for _, q := range actor.Queries {
			if q.Admits(layout) {
				for term := range q.Whole().Leaves() {
					types = append(types, term.Type)
				}
			}
		}
	}
	return types
}

// mayWrite reports whether the system is allowed to write a column.
func (f *footprint) mayWrite(column place) bool {
	return f.access.World || slices.Contains(f.queried(column.table), column.component) &&
		slices.ContainsFunc(f.actors, func(actor *core.System) bool { return slices.Contains(actor.Writes, column.component) })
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

// downstream returns the sources, and every system that their changes can reach, directly or through others.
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
			if !reached[label] && (len(sharing.Affects(from.observed, to.observed)) > 0 || slices.ContainsFunc(to.access.Reads.Events, reads)) {
				sources = append(sources, label)
			}
		}
	}
	return reached
}
