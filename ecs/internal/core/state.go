package core

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/declare"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/storage"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
)

// A State is a resource that holds one of a few named values. Changing it takes
// turns of its own: see [World.planTransitions].
type State struct {
	// Type is that of the resource, a [StateValue].
	Type   *storage.Type
	Values []string
	// GoType is the type of its values, if Go has defined it.
	GoType reflect.Type

	// These are the types of the state's own stateChange and despawnOnExit.
	change, despawnOnExit *storage.Type
}

// A StateValue is what a state's resource holds.
type StateValue struct {
	Current string
	// Next is the value that has been requested, or "".
	Next string
}

// A stateChange is what the engine remembers about a change of state. Systems cannot read it.
type stateChange struct {
	// target is the value that the state will take in this frame. It is "" after the switch.
	target string
	// nextBy and targetBy are the indexes of the systems that asked for Next and for target.
	nextBy, targetBy int
}

// despawnOnExit is the component of an entity that goes when its state leaves a value.
type despawnOnExit struct{ Value string }

// DefineState adds a state. The first of its values is the initial one.
func (a *App) DefineState(name string, values []string) (*State, error) {
	w := a.world
	if err := a.checkState(name, values); err != nil {
		return nil, err
	}
	state := &State{
		Values:        slices.Clone(values),
		Type:          w.types.Private(storage.Resource, name, value.MustShape[StateValue]()),
		change:        w.types.Private(storage.Bookkeeping, "change of "+name, value.MustShape[stateChange]()),
		despawnOnExit: w.types.Private(storage.Component, "DespawnOnExit"+name, value.MustShape[despawnOnExit]()),
	}
	state.Type.Managed = fmt.Sprintf("a state changes only by request, so that OnExit and OnEnter run. Use setState, or in the console: state %s VALUE", name)
	w.builtin.states = append(w.builtin.states, state)
	w.NeedResource(state.Type)
	w.NeedResource(state.change)
	w.stateChange(state).nextBy = noIndex
	w.StateValue(state).Current = values[0]

	switcher := &System{
		Label: "switch" + name, On: declare.Occasion{Kind: declare.OnSwitch, Subject: name}, Builtin: true,
		Run: func(context.Context) error { return a.switchState(state) },
	}
	switcher.DeclareResource(state.Type, true)
	switcher.Declare(Param{Kind: "Commands", Access: QueuesCommands})
	return state, a.NewSystem(switcher)
}

func (a *App) checkState(name string, values []string) error {
	switch {
	case a.started:
		return fmt.Errorf("the state %s is defined too late: define every state before the first frame", name)
	case name == "":
		return errors.New(`a state needs a name, such as "Game"`)
	case len(values) == 0:
		return fmt.Errorf("the state %s has no values. List them, the initial one first", name)
	case slices.Contains(values, ""):
		return fmt.Errorf("a value of the state %s is empty. Give each a name", name)
	}
	for i, v := range values {
		if slices.Contains(values[:i], v) {
			return fmt.Errorf("the state %s lists %q twice", name, v)
		}
	}
	if err := a.world.types.CheckName(storage.Resource, name); err != nil {
		return err
	}
	return a.world.types.CheckName(storage.Component, "DespawnOnExit"+name)
}

// find returns the state's value that a user means by a name, which may be in other letter case.
func (s *State) find(name string) (string, error) {
	if at := english.Index(s.Values, name); at >= 0 {
		return s.Values[at], nil
	}
	return "", fmt.Errorf("the state %s has no value %q: its values are %s.%s", s.Type, name, strings.Join(s.Values, ", "), english.SuggestOne(name, s.Values))
}

func (s *State) group(kind declare.OccasionKind, value string) Group {
	return Group{Transition, declare.Occasion{Kind: kind, Subject: s.Type.Name, Value: value}}
}

// States returns the states, in the order defined.
func (w *World) States() []*State { return w.builtin.states }

// StateOf returns the state whose resource has that type, or nil.
func (w *World) StateOf(t *storage.Type) *State {
	for _, state := range w.builtin.states {
		if state.Type == t {
			return state
		}
	}
	return nil
}

// StateValue returns what a state holds in this world.
func (w *World) StateValue(s *State) *StateValue { return (*StateValue)(w.Resource(s.Type).At(0)) }

func (w *World) stateChange(s *State) *stateChange { return (*stateChange)(w.Resource(s.change).At(0)) }

// InState makes a system run only while a state has some value.
func (w *World) InState(system *System, s *State, name string) error {
	wanted, err := s.find(name)
	if err != nil {
		return err
	}
	now := w.StateValue(s)
	system.uses(s.Type, false)
	system.Conditions = append(system.Conditions, Condition{
		fmt.Sprintf("inState(%s.%s)", s.Type, wanted),
		func() (bool, error) { return now.Current == wanted, nil },
	})
	return nil
}

// RequestState asks for a change after the next First. It replaces any earlier request.
func (w *World) RequestState(s *State, name string) error {
	wanted, err := s.find(name)
	if err != nil {
		return err
	}
	w.app.noteEffect(Effect{Written: s.Type})
	now, change := w.StateValue(s), w.stateChange(s)
	now.Next, change.nextBy = wanted, indexOf(w.app.actor())
	// During OnExit the current value is about to change, so a request for it still counts.
	if now.Next == now.Current && change.target == "" {
		now.Next = ""
	}
	return nil
}

// takeStateRequests makes each requested value the target of this frame's switch. A later request waits for the next frame.
func (w *World) takeStateRequests() {
	for _, state := range w.builtin.states {
		change := w.stateChange(state)
		change.target, change.targetBy = w.StateValue(state).Next, change.nextBy
	}
}

// switchState is the system between OnExit and OnEnter. It despawns the entities of the
// old value first, so that their observers still see that value.
func (a *App) switchState(state *State) error {
	w := a.world
	now, change := w.StateValue(state), w.stateChange(state)
	if err := w.despawnEach(w.entitiesOfState(state, now.Current)); err != nil {
		return err
	}
	if a.notes.activity {
		a.Tell(trace.Note{
			Kind: trace.StateChanged, Subject: state.Type.Name, Text: now.Current + " → " + change.target,
			Value: value.OfText(change.target), Sender: a.labelAt(change.targetBy),
		})
	}
	now.Current, change.target = change.target, ""
	if now.Next == now.Current {
		now.Next = ""
	}
	return nil
}

// entitiesOfState lists the entities to despawn when a state leaves a value.
func (w *World) entitiesOfState(state *State, value string) (entities []Entity) {
	for e, scope := range Each[despawnOnExit](w, state.despawnOnExit) {
		if scope.Value == value {
			entities = append(entities, e)
		}
	}
	return entities
}
