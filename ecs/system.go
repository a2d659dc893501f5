package ecs

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/core"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/invoke"
)

// An Option adjusts a system as it is added.
type Option func(*declaration)

type declaration struct {
	system     core.System
	conditions []reflect.Value
}

// Named gives a system the name by which others refer to it.
func Named(name string) Option { return func(d *declaration) { d.system.Name = name } }

// RunAfter makes a system run after the named ones of its schedule.
func RunAfter(names ...string) Option { return constrain(false, names) }

// RunBefore makes a system run before the named ones of its schedule.
func RunBefore(names ...string) Option { return constrain(true, names) }

func constrain(before bool, names []string) Option {
	return func(d *declaration) {
		for _, name := range names {
			d.system.Constraints = append(d.system.Constraints, core.Constraint{Before: before, Other: name})
		}
	}
}

// RunIf makes a system skip its turn unless a condition holds. The condition is a
// function that takes parameters as a system does, only reads, and returns a bool.
func RunIf(condition any) Option {
	return func(d *declaration) { d.conditions = append(d.conditions, reflect.ValueOf(condition)) }
}

// Disabled makes a system skip its turns until someone enables it in the sandbox.
func Disabled() Option { return func(d *declaration) { d.system.StartsDisabled = true } }

func addSystem(app *core.App, schedule Schedule, function reflect.Value, options []Option) error {
	if !isFunction(function) {
		return fmt.Errorf("a system must be a function, not %v. Pass walk rather than walk()", function)
	}
	d := &declaration{}
	s := &d.system
	s.Schedule = schedule
	s.Name, s.Source = identify(function)
	s.Opaque = s.Name == ""
	for _, option := range options {
		option(d)
	}
	if err := app.NewSystem(s); err != nil {
		return err
	}
	b := binding{app, s}
	for _, condition := range d.conditions {
		if err := b.addCondition(condition); err != nil {
			return fmt.Errorf("%s (%s): its run condition: %w", s.Label, s.Source, err)
		}
	}
	if err := b.setBody(function); err != nil {
		return fmt.Errorf("%s (%s): %w", s.Label, s.Source, err)
	}
	return nil
}

func isFunction(v reflect.Value) bool { return v.Kind() == reflect.Func && !v.IsNil() }

// topLevel matches what follows the last slash in the symbol of a top-level
// function. Closures and methods have further parts.
var topLevel = regexp.MustCompile(`^[^.]+\.([^.()\[\]-]+)$`)

// identify returns a function's place, and its name if it is a top-level one.
func identify(function reflect.Value) (name string, source core.Source) {
	symbol := runtime.FuncForPC(function.Pointer())
	source.File, source.Line = symbol.FileLine(symbol.Entry())
	if match := topLevel.FindStringSubmatch(symbol.Name()[strings.LastIndex(symbol.Name(), "/")+1:]); match != nil {
		name = match[1]
	}
	return name, source
}

// A binding connects parameters to the system that declares them.
type binding struct {
	app    *core.App
	system *core.System
}

// A parameter is something that a system can ask for. It panics with an error if
// its type arguments will not do.
type parameter interface{ bind(binding) }

func (b binding) setBody(function reflect.Value) error {
	t := function.Type()
	if t.NumOut() > 1 || t.NumOut() == 1 && t.Out(0) != reflect.TypeFor[error]() {
		return errors.New("a system returns nothing, or an error")
	}
	arguments, err := b.arguments(t)
	if err != nil {
		return err
	}
	switch s, contextAt := b.system, slices.Index(arguments, reflect.Value{}); {
	case contextAt >= 0:
		s.Async = true
		s.Run = func(ctx context.Context) error {
			arguments[contextAt] = reflect.ValueOf(ctx)
			return invoke.Reflect[invoke.Failure](function, arguments).Err
		}
	case t.NumOut() == 1:
		call := invoke.Bind[invoke.Failure](function, arguments)
		s.Run = func(context.Context) error { return call().Err }
	default:
		call := invoke.Bind[invoke.Nothing](function, arguments)
		s.Run = func(context.Context) error {
			call()
			return nil
		}
	}
	return nil
}

func (b binding) addCondition(condition reflect.Value) error {
	if !isFunction(condition) || condition.Type().NumOut() != 1 || condition.Type().Out(0).Kind() != reflect.Bool {
		return errors.New("it must be a function that returns a bool")
	}
	s := b.system
	arguments, err := b.arguments(condition.Type())
	if err != nil {
		return err
	}
	if len(s.Writes) > 0 || s.UsesCommands || slices.Contains(arguments, reflect.Value{}) {
		return errors.New("it may only read. Move Mut, ResMut, Commands, EventWriter and the context to the system")
	}
	name, _ := identify(condition)
	s.Opaque = s.Opaque || name == ""
	earlier, holds := s.Condition, invoke.Bind[bool](condition, arguments)
	s.Condition = func() bool { return (earlier == nil || earlier()) && holds() }
	return nil
}

// arguments prepares a function's arguments, leaving a gap for its context.
func (b binding) arguments(function reflect.Type) ([]reflect.Value, error) {
	var arguments []reflect.Value
	for t := range function.Ins() {
		if t == reflect.TypeFor[context.Context]() && !slices.Contains(arguments, reflect.Value{}) {
			arguments = append(arguments, reflect.Value{})
			continue
		}
		argument, err := b.argument(t)
		if err != nil {
			return nil, fmt.Errorf("parameter %d, %s: %w", len(arguments)+1, importPaths.ReplaceAllString(t.String(), ""), err)
		}
		arguments = append(arguments, argument)
	}
	return arguments, nil
}

var importPaths = regexp.MustCompile(`[\w./-]*/`)

func (b binding) argument(t reflect.Type) (_ reflect.Value, err error) {
	if t == reflect.TypeFor[*World]() {
		b.system.UsesWorld = true
		return reflect.ValueOf((*World)(b.app.World())), nil
	}
	if provide := b.app.Provider(t); provide != nil {
		return provide(b.system), nil
	}
	defer func() {
		if thrown := recover(); thrown != nil {
			err = fmt.Errorf("%v", thrown)
		}
	}()
	argument := reflect.New(t)
	switch p := argument.Interface().(type) {
	case queryParameter:
		p.bindQuery(b, filtersOf(b, t))
	case parameter:
		p.bind(b)
	default:
		return reflect.Value{}, errors.New("the engine cannot supply that. A system can take, by value, a Query, Res, ResMut, " +
			"Local, Commands, EventWriter, EventReader, Removed, Log or context.Context, and a *World")
	}
	return argument.Elem(), nil
}

// must turns an error into the panic that ends the running system's turn.
func must[T any](result T, err error) T {
	check(err)
	return result
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}
