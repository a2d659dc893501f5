package debugger

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/command"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/history"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/expression"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/declare"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
)

// This file holds the commands that edit the world.

// apply carries out a command that makes one edit.
func (t *Timeline) apply(ctx context.Context, c command.Command) (Answer, error) {
	edit, culprit, err := t.editFor(c)
	if err != nil {
		return nil, err
	}
	if needless := t.whyNeedless(edit); needless != "" {
		return Reply{News: lines(needless)}, nil
	}
	done := t.World().Describe(edit)
	forked := choose(t.InPast(), "this starts a new future. `undo` brings the old one back, and `compare` sets the two side by side", "")
	e, err := t.Edit(ctx, edit)
	if _, unrepeatable := errors.AsType[*history.UnrepeatableError](err); unrepeatable || err != nil && ctx.Err() != nil {
		return nil, err
	}
	if edit.Op == inspect.Spawn {
		done = "spawned " + t.World().Label(e)
	}
	return Reply{News: lines(english.Shorten(done, maxCell), forked)}, blame(culprit, err)
}

// editFor looks up a command's names. culprit is the argument to blame if the world refuses the edit.
func (t *Timeline) editFor(c command.Command) (edit inspect.Edit, culprit string, err error) {
	switch c := c.(type) {
	case command.Set:
		return t.setEdit(c)
	case command.Spawn:
		return t.spawnEdit(c)
	case command.Insert:
		return t.insertEdit(c)
	case command.Remove:
		return t.removeEdit(c)
	case command.Relate:
		return t.relateEdit(c)
	case command.SetState:
		return t.setStateEdit(c)
	case command.Trigger:
		return t.triggerEdit(c)
	case command.Despawn:
		e, err := t.entity(c.Entity)
		return inspect.Edit{Op: inspect.Despawn, Path: inspect.Path{Entity: e}}, c.Entity, err
	case command.Press:
		return inspect.Edit{Op: choose(c.Release, inspect.ReleaseKey, inspect.PressKey), Value: value.OfText(string(c.Key))}, "", nil
	case command.Point:
		x, xErr := t.Eval(c.X)
		y, yErr := t.Eval(c.Y)
		return inspect.Edit{Op: inspect.MovePointer, Value: value.OfList([]value.Value{x, y})}, "", cmp.Or(xErr, yErr)
	case command.Send:
		name, nameErr := t.event(c.Event.Name)
		data, dataErr := t.Eval(c.Event.Data)
		return inspect.Edit{Op: inspect.SendEvent, Path: inspect.Path{Name: name}, Value: data}, c.Event.Data, cmp.Or(nameErr, dataErr)
	case command.Enable:
		system, err := t.system(c.System)
		return inspect.Edit{Op: choose(c.Off, inspect.Disable, inspect.Enable), System: system.Label}, c.System, err
	case command.Move:
		system, err := t.system(c.System)
		other, otherErr := t.system(c.Other)
		op := choose(c.Before, inspect.MoveBefore, inspect.MoveAfter)
		return inspect.Edit{Op: op, System: system.Label, Other: other.Label}, c.Other, cmp.Or(err, otherErr)
	case command.MaxFixedSteps:
		steps, err := t.Eval(c.Steps)
		return inspect.Edit{Op: inspect.MaxFixedSteps, Value: steps}, c.Steps, err
	}
	return edit, "", fmt.Errorf("%T is not a command. Pass a value of a type from the package command", c)
}

// whyNeedless says why an edit would change nothing, so that it drops no future. Otherwise it returns "".
func (t *Timeline) whyNeedless(edit inspect.Edit) string {
	w := t.World()
	switch edit.Op {
	case inspect.Enable, inspect.Disable:
		if system, _ := w.System(edit.System); system.Disabled == (edit.Op == inspect.Disable) {
			return fmt.Sprintf("%s is %sd already", system.Label, edit.Op)
		}
	case inspect.Relate:
		if slices.Contains(w.Targets(edit.Path.Name, edit.Path.Entity), edit.Target) {
			return "they are linked already"
		}
	case inspect.Unrelate:
		if targets := w.Targets(edit.Path.Name, edit.Path.Entity); len(targets) == 0 || edit.Target != 0 && !slices.Contains(targets, edit.Target) {
			return w.Label(edit.Path.Entity) + " has no such link"
		}
	}
	return ""
}

func (t *Timeline) setEdit(c command.Set) (inspect.Edit, string, error) {
	edit := inspect.Edit{Op: inspect.Set}
	target, err := compile(c.Path)
	if err != nil {
		return edit, "", err
	}
	if edit.Path, err = target.Path(t.World()); err != nil {
		return edit, "", blame(c.Path, err)
	}
	if edit.Path.Name == "" {
		components := strings.Join(t.World().Components(edit.Path.Entity), ", ")
		return edit, "", refuse(c.Path, "a whole entity cannot be set. Add one of its components to the path: %s", components)
	}
	edit.Value, err = t.Eval(c.Value)
	return edit, c.Value, err
}

func (t *Timeline) componentWithData(part command.Part) (name string, data value.Value, err error) {
	if name, err = t.component(part.Name); err != nil {
		return "", data, err
	}
	data, err = t.Eval(part.Data)
	return name, data, err
}

func (t *Timeline) spawnEdit(c command.Spawn) (_ inspect.Edit, _ string, err error) {
	edit := inspect.Edit{Op: inspect.Spawn}
	if c.Object != "" {
		edit.Value, err = t.Eval(c.Object)
		return edit, "", err
	}
	var names []string
	var items []value.Value
	if name, named := expression.Unquote(c.Name); named {
		names, items = []string{"Name"}, []value.Value{value.OfObject([]string{"value"}, []value.Value{value.OfText(name)})}
	}
	for _, component := range c.Components {
		name, data, err := t.componentWithData(component)
		if name == "" && len(names) == 0 {
			err = unknown("component", component.Name, "%v A name for the entity goes in quotes", err)
		}
		if err != nil {
			return edit, "", err
		}
		names, items = append(names, name), append(items, data)
	}
	edit.Value = value.OfObject(names, items)
	return edit, "", nil
}

func (t *Timeline) insertEdit(c command.Insert) (_ inspect.Edit, _ string, err error) {
	edit := inspect.Edit{Op: inspect.Insert}
	if edit.Path.Entity, err = t.entity(c.Entity); err != nil {
		return edit, "", err
	}
	edit.Path.Name, edit.Value, err = t.componentWithData(c.Component)
	return edit, cmp.Or(c.Component.Data, c.Component.Name), err
}

func (t *Timeline) removeEdit(c command.Remove) (inspect.Edit, string, error) {
	e, component, err := t.entityBefore(c.Entity, c.Component)
	if err != nil {
		return inspect.Edit{}, "", err
	}
	name, err := t.component(component)
	return inspect.Edit{Op: inspect.Remove, Path: inspect.Path{Entity: e, Name: name}}, component, err
}

func (t *Timeline) relateEdit(c command.Relate) (_ inspect.Edit, _ string, err error) {
	edit := inspect.Edit{Op: choose(c.Off, inspect.Unrelate, inspect.Relate)}
	// A source of two words, such as Enemy 9v1, has pushed the other arguments along.
	if twoWords := c.Source + " " + c.Relation; c.Target != "" && expression.FindEntity(t.World(), twoWords) != 0 {
		c.Source = twoWords
		c.Relation, c.Target, _ = strings.Cut(c.Target, " ")
	}
	if edit.Path.Entity, err = t.entity(c.Source); err != nil {
		return edit, "", err
	}
	if edit.Path.Name, err = expression.Lookup("relation", c.Relation, expression.RelationNames(t.World())); err != nil {
		return edit, "", blame(c.Relation, err)
	}
	if c.Target != "" || !c.Off {
		edit.Target, err = t.entity(c.Target)
	}
	return edit, c.Target, err
}

func (t *Timeline) setStateEdit(c command.SetState) (inspect.Edit, string, error) {
	states := t.World().States()
	names := english.Words(states, func(s inspect.State) string { return s.Name })
	name, err := expression.Lookup("state", c.State, names)
	if err != nil {
		return inspect.Edit{}, "", blame(name, err)
	}
	values := states[slices.Index(names, name)].Values
	data, known := expression.Match(c.Value, values)
	if !known {
		return inspect.Edit{}, "", unknown("value", data, "%s has no value %q. Its values are %s", name, data, english.List(values))
	}
	return inspect.Edit{Op: inspect.SetState, Path: inspect.Path{Name: name}, Value: value.OfText(data)}, c.Value, nil
}

func (t *Timeline) triggerEdit(c command.Trigger) (_ inspect.Edit, _ string, err error) {
	edit := inspect.Edit{Op: choose(c.Bubble, inspect.Bubble, inspect.Trigger)}
	if edit.Path.Name, err = t.event(c.Event.Name); err != nil {
		return edit, "", err
	}
	if len(t.observersOf(edit.Path.Name)) == 0 {
		return edit, "", refuse(c.Event.Name, "no observer waits for %s. `send` reaches the systems that read it", edit.Path.Name)
	}
	if edit.Value, err = t.Eval(c.Event.Data); err == nil && c.Entity != "" {
		edit.Path.Entity, err = t.entity(c.Entity)
	}
	return edit, c.Event.Data, err
}

func (t *Timeline) observersOf(event string) []inspect.System {
	return slices.DeleteFunc(t.World().Observers(), func(observer inspect.System) bool {
		return observer.On.Kind != declare.OnEvent || observer.On.Subject != event
	})
}
