package ecs

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"slices"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/core"
)

// A parameter is something that a system can ask for. A new kind is one type with this
// method: docs/internals.md has an example. bind fills in the parameter and declares it
// to the system. It panics with an error if its type arguments are wrong.
type parameter interface{ bind(binding) }

// A binding connects parameters to the system that declares them.
type binding struct {
	app    *core.App
	system *core.System
}

// arguments prepares a function's arguments. It leaves a context.Context as the
// zero reflect.Value, because each run gets its own.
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
		b.system.Declare(core.Param{Kind: "World", Access: core.ReachesWorld})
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
			"Local, State, Relations, Commands, EventWriter, EventReader, Removed, Log or context.Context, and a *World")
	}
	return argument.Elem(), nil
}
