package ecs

import (
	"cmp"
	"errors"
	"reflect"
	"slices"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/declare"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/core"
)

// An Option adjusts a system, or every system of a set, as it is added.
type Option func(*declaration)

type declaration struct {
	system core.System
	// conditions holds a function that adds each run condition. They are called once the system has its label.
	conditions []func(binding) error
}

// Named gives a system a name, which [RunAfter] and [RunBefore] can refer to.
func Named(name string) Option { return func(d *declaration) { d.system.Name = name } }

// RunAfter makes a system run after the named systems or sets of its schedule.
func RunAfter(names ...string) Option { return constrain(false, names) }

// RunBefore makes a system run before the named systems or sets of its schedule.
func RunBefore(names ...string) Option { return constrain(true, names) }

func constrain(before bool, names []string) Option {
	return func(d *declaration) {
		for _, name := range names {
			d.system.Constraints = append(d.system.Constraints, declare.Constraint{Before: before, Other: name})
		}
	}
}

// Disabled makes a system skip its turns until someone enables it in the sandbox.
func Disabled() Option { return func(d *declaration) { d.system.StartsDisabled = true } }

// RunIf makes a system skip its turn unless a condition holds. The condition is a
// function that takes parameters as a system does, only reads, and returns a bool.
// [Every] and [InState] are conditions too, and need no RunIf around them.
//
// A system's conditions are asked in the order given, until one is false.
func RunIf(condition any) Option {
	if option, ok := condition.(Option); ok && option != nil {
		return option
	}
	return conditionOption(func(b binding) error { return b.addCondition(reflect.ValueOf(condition)) })
}

// Every makes a system run once each time that its schedule's time passes a multiple of
// the period, so it never drifts. All systems with the same period run together.
func Every(period time.Duration) Option {
	seconds := period.Seconds()
	if period > 0 && period < time.Second {
		seconds = core.SpanOf(period).Seconds() // This reads time.Second/60 as an exact sixtieth.
	}
	return conditionOption(func(b binding) error { return b.app.World().Every(b.system, seconds) })
}

func conditionOption(add func(binding) error) Option {
	return func(d *declaration) { d.conditions = append(d.conditions, add) }
}

func (b binding) addCondition(function reflect.Value) error {
	if !isFunction(function) || function.Type().NumOut() != 1 || function.Type().Out(0).Kind() != reflect.Bool {
		return errors.New("it must be a function that returns a bool")
	}
	s := b.system
	arguments, err := b.arguments(function.Type())
	if err != nil {
		return err
	}
	takesContext := slices.Contains(arguments, reflect.Value{})
	if len(s.Writes) > 0 || s.UsesCommands || takesContext {
		return errors.New("it may only read. Move Mut, ResMut, Commands, EventWriter and the context to the system")
	}
	name, source := identify(function)
	s.Opaque = s.Opaque || name == ""
	s.Conditions = append(s.Conditions, core.Condition{
		Name:  cmp.Or(name, source.String()),
		Holds: func() (bool, error) { return function.Call(arguments)[0].Bool(), nil },
	})
	return nil
}
