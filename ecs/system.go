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
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
)

// addSystem adds a function as a system. s says where it runs: its schedule, set or occasion.
func addSystem(app *core.App, s core.System, system any, options []Option) error {
	function := reflect.ValueOf(system)
	if !isFunction(function) {
		return fmt.Errorf("a system must be a function, not %v. Pass walk rather than walk()", function)
	}
	s.Name, s.Source = identify(function)
	s.Opaque = s.Name == ""
	d := &declaration{system: s}
	for _, option := range options {
		option(d)
	}
	if err := app.NewSystem(&d.system); err != nil {
		return err
	}
	if err := d.bind(binding{app, &d.system}, function); err != nil {
		return fmt.Errorf("%s (%s): %w", d.system.Label, s.Source, err)
	}
	return nil
}

// bind gives the system its conditions and its function.
func (d *declaration) bind(b binding, function reflect.Value) error {
	if b.system.Chained && b.system.Set == "" {
		return errors.New("only a set can be a chain. Pass Chain to AddSet")
	}
	for _, addCondition := range d.conditions {
		if err := addCondition(b); err != nil {
			return fmt.Errorf("its run condition: %w", err)
		}
	}
	if err := b.setBody(function); err != nil {
		return err
	}
	if b.system.Schedule == core.Observer && b.system.On.Subject == "" {
		return errors.New("an observer needs a parameter that says what it observes: OnAdd[T], OnRemove[T] or On[T]")
	}
	return nil
}

func isFunction(v reflect.Value) bool { return v.Kind() == reflect.Func && !v.IsNil() }

// topLevel matches what follows the last slash in the symbol of a top-level
// function. Closures and methods have further parts.
var topLevel = regexp.MustCompile(`^[^.]+\.([^.()\[\]-]+)$`)

// identify returns a function's place, and its name if it is a top-level one.
func identify(function reflect.Value) (name string, source trace.Source) {
	symbol := runtime.FuncForPC(function.Pointer())
	source.File, source.Line = symbol.FileLine(symbol.Entry())
	if match := topLevel.FindStringSubmatch(symbol.Name()[strings.LastIndex(symbol.Name(), "/")+1:]); match != nil {
		name = match[1]
	}
	return name, source
}

// setBody makes the arguments once. Every run then calls the function with the same ones.
func (b binding) setBody(function reflect.Value) error {
	t := function.Type()
	if t.NumOut() > 1 || t.NumOut() == 1 && t.Out(0) != reflect.TypeFor[error]() {
		return errors.New("a system returns nothing, or an error")
	}
	arguments, err := b.arguments(t)
	if err != nil {
		return err
	}
	contextAt := slices.Index(arguments, reflect.Value{})
	b.system.Async = contextAt >= 0
	b.system.Run = func(ctx context.Context) (err error) {
		if contextAt >= 0 {
			arguments[contextAt] = reflect.ValueOf(ctx)
		}
		if results := function.Call(arguments); len(results) > 0 {
			err, _ = reflect.TypeAssert[error](results[0])
		}
		return err
	}
	return nil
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
