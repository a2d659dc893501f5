package debugger

import (
	"fmt"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/expression"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
)

// This file looks up a command's arguments in the world.

// An ArgumentError says which argument a command was refused for.
type ArgumentError struct {
	// Argument is its text. It is empty if the fault lies in all of them together.
	Argument string
	Err      error
}

func (e *ArgumentError) Error() string { return e.Err.Error() }

func (e *ArgumentError) Unwrap() error { return e.Err }

// blame wraps err in an ArgumentError, unless it is nil.
func blame(argument string, err error) error {
	if err == nil {
		return nil
	}
	return &ArgumentError{argument, err}
}

func refuse(argument, format string, args ...any) error {
	return blame(argument, fmt.Errorf(format, args...))
}

func unknown(kind, name, format string, args ...any) error {
	return blame(name, expression.UnknownName(kind, name, fmt.Sprintf(format, args...)))
}

func (d *Debugger) system(label string) (inspect.System, error) {
	system, err := d.World().System(label)
	if err != nil {
		return system, unknown("system", label, "%v", err)
	}
	return system, nil
}

func (d *Debugger) component(name string) (string, error) {
	proper, err := expression.Component(d.World(), name)
	return proper, blame(name, err)
}

func (d *Debugger) event(name string) (string, error) {
	events := d.World().KnownEvents()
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

// value evaluates an expression. An empty one is null.
func (d *Debugger) value(source string) (inspect.Value, error) {
	if source == "" {
		return inspect.Value{}, nil
	}
	compiled, err := compile(source)
	if err != nil {
		return inspect.Value{}, err
	}
	v, err := compiled.Eval(d.World())
	return v, blame(source, err)
}

// anyEntity takes a name, an id or an expression. An id may be that of a dead entity.
func (d *Debugger) anyEntity(text string) (ecs.Entity, error) {
	w := d.World()
	name, quoted := expression.Unquote(text)
	if e := expression.FindEntity(w, name); e != 0 {
		return e, nil
	}
	// Words without the signs of an expression can only be meant as a name.
	if quoted || strings.Contains(name, " ") && !strings.ContainsAny(name, ".([") {
		message := fmt.Sprintf("no entity is named %q here.%s", name, english.Suggest(name, expression.EntityNames(w)))
		return 0, blame(text, expression.UnknownName("entity", name, message))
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
func (d *Debugger) entity(text string) (ecs.Entity, error) {
	e, err := d.anyEntity(text)
	if err == nil && !d.World().Valid(e) {
		return 0, blame(text, expression.NotAlive(e))
	}
	return e, err
}

// entityBefore looks up an entity that is followed by another name. Only the world can
// tell where the first ends in "Lily Pad hop", so it also returns what is left of the second.
func (d *Debugger) entityBefore(text, name string) (e ecs.Entity, rest string, err error) {
	if word, after, found := strings.Cut(name, " "); found && expression.FindEntity(d.World(), text+" "+word) != 0 {
		text += " " + word
		name, _ = expression.Unquote(strings.TrimSpace(after))
	}
	e, err = d.entity(text)
	return e, name, err
}
