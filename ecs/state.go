package ecs

import (
	"fmt"
	"reflect"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/declare"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/core"
)

// AddState adds a state, which is named after its type and holds one of the values.
// The first is the initial one. Add it before the systems that mention it.
//
//	type Game string
//	const Menu, Playing Game = "menu", "playing"
//	ecs.AddState(app, Menu, Playing)
//
// [Commands.SetState] asks for a change, which is made after the next [First]: the
// systems of [App.OnExit] run, the entities of [EntityCommands.DespawnOnExit] are despawned,
// the state switches, and the systems of [App.OnEnter] run.
func AddState[S ~string](app *App, values ...S) {
	goType := reflect.TypeFor[S]()
	if goType.PkgPath() == "" {
		app.core().Refuse(fmt.Errorf("a state needs a type of its own, not %s. Declare one, as in: type Game string", goType))
		return
	}
	names := english.Words(values, func(v S) string { return string(v) })
	state, err := app.core().DefineState(goType.Name(), names)
	if err != nil {
		app.core().Refuse(err)
		return
	}
	state.GoType = goType
}

// OnEnter adds a system that runs whenever a state takes that value. For the initial
// value, it also runs after [Startup].
func (a *App) OnEnter(value, system any, options ...Option) {
	a.addTransition(declare.OnEnter, value, system, options)
}

// OnExit adds a system that runs whenever a state is about to leave that value.
func (a *App) OnExit(value, system any, options ...Option) {
	a.addTransition(declare.OnExit, value, system, options)
}

func (a *App) addTransition(kind declare.OccasionKind, value, system any, options []Option) {
	state, err := stateOf(a.core().World(), reflect.TypeOf(value))
	if err != nil {
		a.core().Refuse(err)
		return
	}
	a.add(core.System{On: declare.Occasion{Kind: kind, Subject: state.Type.Name, Value: reflect.ValueOf(value).String()}}, system, options)
}

// InState makes a system run only while a state has that value.
func InState[S ~string](value S) Option {
	return conditionOption(func(b binding) error {
		state, err := stateOf(b.app.World(), reflect.TypeFor[S]())
		if err != nil {
			return err
		}
		return b.app.World().InState(b.system, state, string(value))
	})
}

// State lets a system read a state. See [AddState].
type State[S ~string] struct{ value *core.StateValue }

// Get returns the state's current value.
func (s State[S]) Get() S { return S(s.value.Current) }

func (s *State[S]) bind(b binding) {
	state := must(stateOf(b.app.World(), reflect.TypeFor[S]()))
	s.value = b.app.World().StateValue(state)
	b.system.Declare(core.Param{Kind: "State", Type: state.Type, Access: core.ReadsType})
}

// SetState queues a request to change a state to that value, after the next [First].
// The last request wins, and one for the current value does nothing.
func (c Commands) SetState(value any) {
	c.queue.SetState(must(stateOf(c.queue.World(), reflect.TypeOf(value))), reflect.ValueOf(value).String())
}

// DespawnOnExit queues a mark on the entity, so that it is despawned when a state
// next leaves that value.
func (c EntityCommands) DespawnOnExit(value any) EntityCommands {
	c.queue.DespawnOnExit(c.target, must(stateOf(c.queue.World(), reflect.TypeOf(value))), reflect.ValueOf(value).String())
	return c
}

func stateOf(w *core.World, goType reflect.Type) (*core.State, error) {
	if state := w.GoState(goType); state != nil {
		return state, nil
	}
	return nil, fmt.Errorf("%v is not a state. Pass a value of a type that ecs.AddState has been given, and call that first", goType)
}
