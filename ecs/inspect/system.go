package inspect

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/declare"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/core"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/storage"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
)

// The schedules of the systems that run on a [declare.Occasion]. They cannot be added to by hand.
const (
	// Transition holds the systems that run after First when a state changes: those of
	// OnExit, the engine's own that makes the switch, and those of OnEnter.
	Transition ecs.Schedule = core.Transition
	// Observer holds the observers, which take no turns.
	Observer ecs.Schedule = core.Observer
)

// A System describes a system as it is in one world.
type System struct {
	// Label is unique: the name, or else a place such as "movement.ts:4". A repeated one gets "#2".
	Label string
	// Name is what constraints refer to, and may be empty.
	Name        string
	Schedule    ecs.Schedule
	Source      trace.Source
	Constraints []declare.Constraint
	// Variable is what the user's code calls a system that has no name.
	Variable string
	// On is set in the schedules [Transition] and [Observer].
	On declare.Occasion
	// Set names the set that it belongs to. If Chained, it runs after the set's previous member.
	Set     string
	Chained bool
	// Follows labels the systems that constraints, sets and chains put directly before it.
	Follows []string
	// Conditions names its run conditions, and SkippedBy the one that was false in its latest turn.
	Conditions []string
	SkippedBy  string

	Async, Disabled bool
	// Builtin marks a system of the engine's own.
	Builtin bool
	Outcome trace.Outcome

	world  *core.World
	system *core.System
}

func (w *World) describe(s *core.System) System {
	state := w.core().State(s)
	system := System{
		Variable: s.Variable, On: s.On, Set: s.Set, Chained: s.Chained,
		Label: s.Label, Name: s.Name, Schedule: s.Schedule, Source: s.Source, Constraints: s.Constraints,
		Async: s.Async, Disabled: state.Disabled, Builtin: s.Builtin,
		Outcome: state.Outcome, world: w.core(), system: s,
	}
	system.Follows = english.Words(s.Follows, func(earlier *core.System) string { return earlier.Label })
	system.Conditions = english.Words(s.Conditions, func(c core.Condition) string { return c.Name })
	if state.SkippedBy > 0 {
		system.SkippedBy = system.Conditions[state.SkippedBy-1]
	}
	return system
}

// Title is what screens call the system: its label, unless it has no name but a variable.
func (s System) Title() string {
	if s.Name != "" {
		return s.Label
	}
	return cmp.Or(s.Variable, s.Label)
}

// Title returns what answers call the system or observer with a label. That is its title, so that
// the console and the panels agree, unless a command would take the title for another system.
func (w *World) Title(label string) string {
	s := w.core().FindSystem(core.SystemIdentity{Label: label})
	if s == nil || s.Name != "" || s.Variable == "" {
		return label
	}
	for _, other := range slices.Concat(w.core().Order().Systems, w.core().Observers()) {
		if other != s && (strings.EqualFold(other.Label, s.Variable) || other.Name == "" && strings.EqualFold(other.Variable, s.Variable)) {
			return label
		}
	}
	return s.Variable
}

// IsInEveryFrame is false for the systems of Startup and of a state's changes, and for observers.
func (s System) IsInEveryFrame() bool { return s.Schedule > ecs.Startup && s.Schedule <= ecs.Last }

// Engine returns the system itself, for the parts of the engine that need more than its description.
func (s System) Engine() *core.System { return s.system }

// Took returns the usual wall-clock time of a run: the median of its latest ones.
func (s System) Took() time.Duration { return s.system.Stopwatch.Typical() }

// Moves returns the mean number of times in a run that it has moved an entity to another table.
func (s System) Moves() float64 {
	tally := s.world.Tally(s.system)
	return float64(tally.Moves) / float64(max(1, tally.Runs))
}

// Heading names the group in which it runs: "Update", "OnEnter(Game.playing)" or "OnAdd(Burning)".
func (s System) Heading() string { return core.Group{Schedule: s.Schedule, On: s.On}.String() }

// Systems returns the systems that take turns, in running order, schedule by schedule.
func (w *World) Systems() []System { return w.describeAll(w.core().Order().Systems) }

// Observers returns the observers, in the order added.
func (w *World) Observers() []System { return w.describeAll(w.core().Observers()) }

func (w *World) describeAll(order []*core.System) []System {
	systems := make([]System, len(order))
	for i, s := range order {
		systems[i] = w.describe(s)
	}
	return systems
}

// System returns the system or observer with that label or title, or an error that suggests the nearest.
func (w *World) System(label string) (System, error) {
	order := w.core().Order().Systems
	at := slices.IndexFunc(order, func(s *core.System) bool { return s.Label == label })
	if at < 0 {
		order = slices.Concat(order, w.core().Observers())
		at = slices.IndexFunc(order, func(s *core.System) bool { return s.Label == label })
	}
	if at < 0 {
		at = slices.IndexFunc(order, func(s *core.System) bool { return strings.EqualFold(s.Label, label) })
	}
	if at < 0 && label != "" {
		at = slices.IndexFunc(order, func(s *core.System) bool { return s.Name == "" && strings.EqualFold(s.Variable, label) })
	}
	if at >= 0 {
		return w.describe(order[at]), nil
	}
	err := unknown("there is no system", label, english.Words(w.describeAll(order), System.Title))
	goesByPlace := func(s *core.System) bool { return s.Name == "" && s.Variable == "" && strings.Contains(s.Label, ":") }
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
type Names struct{ Components, Resources, Events, Relations []string }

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
		case storage.Relation:
			names.Relations = append(names.Relations, t.Name)
		case storage.Event:
			names.Events = append(names.Events, t.Name)
		}
	}
	return names
}

// A Param describes one parameter of a system, or of one of its conditions.
type Param struct {
	// Kind is its name in a signature, such as "Query", "ResMut" or "Commands".
	Kind string
	// Subject names the resource, event, component or relation that it is about, if any.
	Subject string
	// Query is set if Kind is "Query".
	Query Query
}

// String writes the parameter as a script would: ResMut(Score), Query(Mut(Transform), Velocity).
func (p Param) String() string {
	return p.Kind + "(" + p.Subject + strings.Join(p.Query.Terms, ", ") + ")"
}

// Params returns the system's parameters, after those of its conditions.
func (s System) Params() []Param {
	params := make([]Param, len(s.system.Params))
	for i, p := range s.system.Params {
		params[i] = Param{Kind: p.Kind}
		if p.Type != nil {
			params[i].Subject = p.Type.Name
		}
		if p.Query != nil {
			params[i].Query = s.query(p.Query)
		}
	}
	return params
}
