package inspect

import (
	"fmt"
	"iter"
	"slices"
	"strings"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/core"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/storage"
)

// A Source is a place in the user's code, which its String method writes briefly.
//
//	struct{ File string; Line, Column int }
type Source = core.Source

// A Constraint is a runBefore or a runAfter. Its String method writes "after gravity".
//
//	struct{ Before bool; Other string }
type Constraint = core.Constraint

// An Outcome says how a system's latest turn went.
type Outcome = core.Outcome

// The outcomes.
const (
	NotYet    Outcome = core.NotYet
	Succeeded Outcome = core.Succeeded
	Errored   Outcome = core.Errored
	// Skipped is the outcome when the system is disabled or its condition is false.
	Skipped Outcome = core.Skipped
)

// A System describes a system as it is in one world.
type System struct {
	// Label is unique: the name, or else a place such as "movement.ts:4"; twins get "#2".
	Label string
	// Name is what constraints refer to, and may be empty.
	Name        string
	Schedule    ecs.Schedule
	Source      Source
	Constraints []Constraint

	Async, Conditional, Disabled bool
	// Builtin marks a system of the engine's own.
	Builtin bool
	Outcome Outcome
	// Took is the wall-clock time of its latest run.
	Took time.Duration

	world  *core.World
	system *core.System
}

func (w *World) describe(s *core.System) System {
	state := w.core().State(s)
	return System{
		Label: s.Label, Name: s.Name, Schedule: s.Schedule, Source: s.Source, Constraints: s.Constraints,
		Async: s.Async, Conditional: s.Condition != nil, Disabled: state.Disabled, Builtin: s.Builtin,
		Outcome: state.Outcome, Took: s.Took, world: w.core(), system: s,
	}
}

// Systems returns all systems in running order, schedule by schedule.
func (w *World) Systems() []System {
	order := w.core().Order().Systems
	systems := make([]System, len(order))
	for i, s := range order {
		systems[i] = w.describe(s)
	}
	return systems
}

// System returns the system with that label, or an error that suggests the nearest.
func (w *World) System(label string) (System, error) {
	order := w.core().Order().Systems
	at := slices.IndexFunc(order, func(s *core.System) bool { return s.Label == label })
	if at < 0 {
		at = slices.IndexFunc(order, func(s *core.System) bool { return strings.EqualFold(s.Label, label) })
	}
	if at >= 0 {
		return w.describe(order[at]), nil
	}
	var labels []string
	for _, s := range order {
		labels = append(labels, s.Label)
	}
	err := unknown("there is no system", label, labels)
	goesByPlace := func(s *core.System) bool { return s.Name == "" && strings.Contains(s.Label, ":") }
	if slices.ContainsFunc(order, goesByPlace) {
		err = fmt.Errorf("%w A system that was given no name goes by its file and line", err)
	}
	return System{}, err
}

// Access is what a system's parameters let it reach.
type Access struct {
	Reads, Writes Names
	// With World it can reach anything, and with Commands change anything.
	World, Commands bool
}

// Names lists types by their kind.
type Names struct{ Components, Resources, Events []string }

// Access returns what the system has declared.
func (s System) Access() Access {
	return Access{namesOf(s.system.Reads), namesOf(s.system.Writes), s.system.UsesWorld, s.system.UsesCommands}
}

func namesOf(types []*storage.Type) (names Names) {
	for _, t := range types {
		switch t.Kind {
		case storage.Component:
			names.Components = append(names.Components, t.Name)
		case storage.Resource:
			names.Resources = append(names.Resources, t.Name)
		case storage.Event:
			names.Events = append(names.Events, t.Name)
		}
	}
	return names
}

// A Query is one of a system's queries, as the system would find it if it ran now.
type Query struct {
	// Terms are written as in a script: Transform, Mut(Transform), Without(Frozen).
	Terms []string

	of    System
	terms []core.Term
}

// Queries returns the system's queries.
func (s System) Queries() []Query {
	queries := make([]Query, len(s.system.Queries))
	for i, q := range s.system.Queries {
		queries[i] = Query{of: s, terms: q.Terms}
		for _, term := range q.Terms {
			queries[i].Terms = append(queries[i].Terms, term.String())
		}
	}
	return queries
}

// Admits reports whether one term, by its index, lets an entity in.
func (q Query) Admits(term int, e ecs.Entity) bool {
	table, row := q.of.world.Store().Locate(e)
	return table != nil && q.admits(q.terms[term], table, row)
}

func (q Query) admits(term core.Term, table *storage.Table, row int) bool {
	w := q.of.world
	return term.Admits(table) && term.Passes(table, row, w.State(q.of.system).LastRun, w.Tick())
}

// Matches reports whether all terms let an entity in.
func (q Query) Matches(e ecs.Entity) bool {
	table, row := q.of.world.Store().Locate(e)
	return table != nil && q.matches(table, row)
}

func (q Query) matches(table *storage.Table, row int) bool {
	return !slices.ContainsFunc(q.terms, func(term core.Term) bool { return !q.admits(term, table, row) })
}

// Entities yields the entities that match.
func (q Query) Entities() iter.Seq[ecs.Entity] {
	return func(yield func(ecs.Entity) bool) {
		for _, table := range q.of.world.Store().Tables {
			if slices.ContainsFunc(q.terms, func(term core.Term) bool { return !term.Admits(table) }) {
				continue
			}
			for row, e := range table.Entities {
				if q.matches(table, row) && !yield(e) {
					return
				}
			}
		}
	}
}
