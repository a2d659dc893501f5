package core

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/declare"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/storage"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
)

// A System is a function with what the engine knows about it.
type System struct {
	// Name is what constraints refer to, and may be empty.
	Name string
	// Label is unique, and never empty once the system is added.
	Label string
	// Variable is what the user's code calls a system that has no name.
	Variable string
	Index    int
	Source   trace.Source

	Schedule Schedule
	// On is set in the schedules Transition and Observer.
	On          declare.Occasion
	Constraints []declare.Constraint
	// Set names the set that it belongs to. If Chained, it runs after the set's previous member.
	Set     string
	Chained bool
	// Follows lists the systems that constraints and chains put directly before this one. Start fills it in.
	Follows []*System

	Params     []Param
	Conditions []Condition
	Run        func(context.Context) error

	Async          bool
	StartsDisabled bool
	// Builtin marks a system of the engine's own.
	Builtin bool
	// Trailing makes it run last in its schedule, except for the systems that ask to run after it.
	Trailing bool
	// Opaque is set when it may keep state outside the world, as a closure can.
	Opaque bool
	// Guest is set for a system of a script. The script's runtime may be able to save that state.
	Guest bool

	// These sum up its Params. See [System.Declare].
	Reads, Writes           []*storage.Type
	Queries                 []*Query
	UsesWorld, UsesCommands bool

	// TouchesOnly is set if it has the world, but promises to use only the types in its Params.
	TouchesOnly bool

	Stopwatch Stopwatch

	// observed is the component or event of an observer.
	observed *storage.Type
	// hookState stands in for the state of a hook, which has none in the world.
	hookState SystemState
	effects   effects
}

// noIndex is the index of a hook. In the world's state, it also means "no system".
const noIndex = -1

// Group returns the systems among which it takes its turn.
func (s *System) Group() Group { return Group{s.Schedule, s.On} }

func indexOf(s *System) int {
	if s == nil {
		return noIndex
	}
	return s.Index
}

func (a *App) labelAt(index int) string {
	if index == noIndex {
		return ""
	}
	return a.systems[index].Label
}

// SystemState is the part of a system that belongs to the world's state.
type SystemState struct {
	LastRun  storage.Tick
	Disabled bool
	// Outcome says how its latest turn went.
	Outcome trace.Outcome
	// SkippedBy is the condition that was false in that turn, counted from 1.
	SkippedBy int
}

// NewSystem labels and numbers a system. Its name, its source and its schedule or
// occasion must be set; its parameters are declared afterwards.
func (a *App) NewSystem(s *System) error {
	s.Label = cmp.Or(s.Label, s.Name, s.Source.WithoutColumn())
	if a.started {
		return fmt.Errorf("%s is added too late: add every system before the first frame", s.Label)
	}
	if err := a.resolveOccasion(s); err != nil {
		return err
	}
	for base := s.Label; a.labels[s.Label] > 0; {
		a.labels[base]++
		s.Label = fmt.Sprintf("%s#%d", base, a.labels[base])
	}
	a.labels[s.Label] = 1
	s.Index = len(a.systems)
	a.systems = append(a.systems, s)
	a.world.systems = append(a.world.systems, SystemState{Disabled: s.StartsDisabled})
	a.world.tally.systems = append(a.world.tally.systems, SystemTally{})
	a.world.builtin.systems = a.systems
	return nil
}

// resolveOccasion sets the schedule that a system's occasion implies, and checks that it exists.
func (a *App) resolveOccasion(s *System) error {
	switch s.On.Kind {
	case 0:
		if s.Schedule > Last {
			return fmt.Errorf("%s is added to schedule %d, which does not exist", s.Label, s.Schedule)
		}
	case declare.OnExit, declare.OnSwitch, declare.OnEnter:
		s.Schedule = Transition
		state, err := a.world.NamedState(s.On.Subject)
		if err == nil && s.On.Kind != declare.OnSwitch {
			s.On.Subject = state.Type.Name
			s.On.Value, err = state.find(s.On.Value)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", s.Label, err)
		}
	default:
		s.Schedule = Observer
	}
	return nil
}

// NamedState returns the state with that name, in any letter case.
func (w *World) NamedState(name string) (*State, error) {
	if state := w.StateOf(w.types.Named(storage.Resource, name)); state != nil {
		return state, nil
	}
	names := english.Words(w.builtin.states, func(s *State) string { return s.Type.Name })
	return nil, fmt.Errorf("there is no state %q.%s", name, english.Suggest(name, names))
}

// NewLocal adds a Local parameter to a system, and returns its column. define makes its
// type under a name that is free.
func (a *App) NewLocal(s *System, define func(name string) *storage.Type) *storage.Column {
	name := s.Label
	for n := 2; a.world.types.Exact(storage.Local, name) != nil; n++ {
		name = fmt.Sprintf("%s/%d", s.Label, n)
	}
	t := define(name)
	s.Declare(Param{Kind: "Local", Type: t})
	return a.world.NeedResource(t)
}

// State returns a system's state in this world.
func (w *World) State(s *System) SystemState { return *w.stateOf(s) }

func (w *World) stateOf(s *System) *SystemState {
	if s.Index == noIndex {
		return &s.hookState
	}
	return &w.systems[s.Index]
}

// SetDisabled makes a system skip its turns, or take them again.
func (w *World) SetDisabled(s *System, disabled bool) { w.systems[s.Index].Disabled = disabled }

// Observers returns the observers, in the order added.
func (w *World) Observers() []*System {
	return slices.DeleteFunc(slices.Clone(w.builtin.systems), func(s *System) bool { return s.Schedule != Observer })
}

// Newest returns the system that was added last.
func (a *App) Newest() *System { return a.systems[len(a.systems)-1] }
