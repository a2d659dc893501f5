package debugger

import (
	"context"
	"slices"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/expression"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
)

// This file holds the edits of relations and states, and the command that triggers an event.

// Relate links a Source to a Target. With Off it takes that link away or, without a Target, all of the Source's.
type Relate struct {
	Source, Relation, Target string
	Off                      bool
}

func (c Relate) op() inspect.Op {
	if c.Off {
		return inspect.Unrelate
	}
	return inspect.Relate
}

func (c Relate) String() string { return line(string(c.op()), c.Source, Quoted(c.Relation), c.Target) }

func (c Relate) run(ctx context.Context, d *Debugger) (Answer, error) {
	edit, _, err := c.edit(d)
	if err != nil {
		return nil, err
	}
	w := d.World()
	targets := w.Targets(edit.Path.Name, edit.Path.Entity)
	linked := slices.Contains(targets, edit.Target) || edit.Target == 0 && len(targets) > 0
	switch {
	case linked && !c.Off:
		return Edited{Description: "they are linked already"}, nil
	case !linked && c.Off:
		return Edited{Description: w.Label(edit.Path.Entity) + " has no such link"}, nil
	}
	return d.apply(ctx, c)
}

func (c Relate) edit(d *Debugger) (_ inspect.Edit, _ string, err error) {
	edit := inspect.Edit{Op: c.op()}
	// A source of two words, such as Enemy 9v1, has pushed the other arguments along.
	if twoWords := c.Source + " " + c.Relation; c.Target != "" && expression.FindEntity(d.World(), twoWords) != 0 {
		c.Source = twoWords
		c.Relation, c.Target, _ = strings.Cut(c.Target, " ")
	}
	if edit.Path.Entity, err = d.entity(c.Source); err != nil {
		return edit, "", err
	}
	if edit.Path.Name, err = expression.Relation(d.World(), c.Relation); err != nil {
		return edit, "", blame(c.Relation, err)
	}
	if c.Target != "" || !c.Off {
		edit.Target, err = d.entity(c.Target)
	}
	return edit, c.Target, err
}

// SetState asks a State to take a Value, which it does after the next First.
type SetState struct{ State, Value string }

func (c SetState) String() string { return line("state", Quoted(c.State), Quoted(c.Value)) }

func (c SetState) run(ctx context.Context, d *Debugger) (Answer, error) { return d.apply(ctx, c) }

func (c SetState) edit(d *Debugger) (inspect.Edit, string, error) {
	states := d.World().States()
	names := make([]string, len(states))
	for i, state := range states {
		names[i] = state.Name
	}
	name, known := expression.Match(c.State, names)
	if !known {
		return inspect.Edit{}, "", unknown("state", name, "there is no state %q.%s", name, english.Suggest(name, names))
	}
	values := states[slices.Index(names, name)].Values
	value, known := expression.Match(c.Value, values)
	if !known {
		return inspect.Edit{}, "", unknown("value", value, "%s has no value %q. Its values are %s", name, value, english.List(values))
	}
	return inspect.Edit{Op: inspect.SetState, Path: inspect.Path{Name: name}, Value: inspect.OfText(value)}, c.Value, nil
}

// Trigger runs the observers of an Event at once, for an Entity if there is one. With Bubble it goes on up its parents.
type Trigger struct {
	Event  Part
	Entity string
	Bubble bool
}

func (c Trigger) op() inspect.Op {
	if c.Bubble {
		return inspect.Bubble
	}
	return inspect.Trigger
}

func (c Trigger) String() string { return line(string(c.op()), c.Event.String(), c.Entity) }

func (c Trigger) run(ctx context.Context, d *Debugger) (Answer, error) { return d.apply(ctx, c) }

func (c Trigger) edit(d *Debugger) (_ inspect.Edit, _ string, err error) {
	edit := inspect.Edit{Op: c.op()}
	if edit.Path.Name, err = d.event(c.Event.Name); err != nil {
		return edit, "", err
	}
	if len(d.observersOf(edit.Path.Name)) == 0 {
		return edit, "", refuse(c.Event.Name, "no observer waits for %s. `send` reaches the systems that read it", edit.Path.Name)
	}
	if edit.Value, err = d.value(c.Event.Data); err == nil && c.Entity != "" {
		edit.Path.Entity, err = d.entity(c.Entity)
	}
	return edit, c.Event.Data, err
}

func (d *Debugger) observersOf(event string) []inspect.System {
	return slices.DeleteFunc(d.World().Observers(), func(observer inspect.System) bool {
		return observer.On.Kind != inspect.OnEvent || observer.On.Subject != event
	})
}
