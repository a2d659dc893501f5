package debugger

import (
	"fmt"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/expression"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
)

// This file looks up a command's arguments in the world.

// An argumentError says which argument a command was refused for.
type argumentError struct {
	// argument is its text. It is empty if the fault lies in all of them together.
	argument string
	err      error
	// pointer holds the lines that point at it, once the command's line is known.
	pointer string
}

func (e *argumentError) Error() string { return english.Safe(e.err.Error()) + e.pointer }

func (e *argumentError) Unwrap() error { return e.err }

// blame wraps err in an argumentError, unless it is nil.
func blame(argument string, err error) error {
	if err == nil {
		return nil
	}
	return &argumentError{argument: argument, err: err}
}

func refuse(argument, format string, args ...any) error {
	return blame(argument, fmt.Errorf(format, args...))
}

func unknown(kind, name, format string, args ...any) error {
	return blame(name, inspect.NewUnknownNameError(kind, name, fmt.Sprintf(format, args...)))
}

func (t *Timeline) system(label string) (inspect.System, error) {
	system, err := t.World().System(label)
	if err != nil {
		return system, unknown("system", label, "%v", err)
	}
	return system, nil
}

func (t *Timeline) component(name string) (string, error) {
	proper, err := expression.Component(t.World(), name)
	return proper, blame(name, err)
}

func (t *Timeline) event(name string) (string, error) {
	events := t.World().KnownEvents()
	proper, known := expression.Match(name, events)
	if !known {
		return "", unknown("event", name, "no system sends, reads or observes an event %q.%s", name, english.Suggest(name, events))
	}
	return proper, nil
}

func compile(source string) (*expression.Expression, error) {
	compiled, err := expression.Compile(source)
	return compiled, blame(source, err)
}

// Eval returns the value of a console expression, such as `count("Enemy") * 2`. An empty one is null.
func (t *Timeline) Eval(source string) (value.Value, error) {
	if source == "" {
		return value.Value{}, nil
	}
	compiled, err := compile(source)
	if err != nil {
		return value.Value{}, err
	}
	v, err := compiled.Eval(t.World())
	return v, blame(source, err)
}

// anyEntity takes a name, an id or an expression. An id may be that of a dead entity.
func (t *Timeline) anyEntity(text string) (ecs.Entity, error) {
	w := t.World()
	name, quoted := expression.Unquote(text)
	if e := expression.FindEntity(w, name); e != 0 {
		return e, nil
	}
	// Words without the signs of an expression can only be meant as a name.
	if quoted || strings.Contains(name, " ") && !strings.ContainsAny(name, ".([") {
		message := fmt.Sprintf("no entity is named %q here.%s", name, english.Suggest(name, expression.EntityNames(w)))
		return 0, blame(text, inspect.NewUnknownNameError("entity", name, message))
	}
	compiled, err := compile(text)
	if err != nil {
		return 0, err
	}
	e, err := compiled.Entity(w)
	if e != 0 {
		return e, nil
	}
	return 0, blame(text, err)
}

// entity is anyEntity for one that has to be alive.
func (t *Timeline) entity(text string) (ecs.Entity, error) {
	e, err := t.anyEntity(text)
	if err == nil && !t.World().Valid(e) {
		return 0, blame(text, expression.NotAlive(e))
	}
	return e, err
}

// entityBefore looks up an entity that is followed by another name. Only the world can
// tell where the first ends in "Lily Pad hop", so it also returns what is left of the second.
func (t *Timeline) entityBefore(text, name string) (e ecs.Entity, rest string, err error) {
	if word, after, found := strings.Cut(name, " "); found && expression.FindEntity(t.World(), text+" "+word) != 0 {
		text += " " + word
		name, _ = expression.Unquote(strings.TrimSpace(after))
	}
	e, err = t.entity(text)
	return e, name, err
}
