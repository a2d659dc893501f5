package debugger

import (
	"slices"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/command"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/expression"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/declare"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
)

// This file holds the edits of relations and states, and the command that triggers an event.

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
	if edit.Path.Name, err = expression.Relation(t.World(), c.Relation); err != nil {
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
	name, known := expression.Match(c.State, names)
	if !known {
		return inspect.Edit{}, "", unknown("state", name, "there is no state %q.%s", name, english.Suggest(name, names))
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
	if edit.Value, err = t.value(c.Event.Data); err == nil && c.Entity != "" {
		edit.Path.Entity, err = t.entity(c.Entity)
	}
	return edit, c.Event.Data, err
}

func (t *Timeline) observersOf(event string) []inspect.System {
	return slices.DeleteFunc(t.World().Observers(), func(observer inspect.System) bool {
		return observer.On.Kind != declare.OnEvent || observer.On.Subject != event
	})
}
