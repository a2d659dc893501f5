package debugger

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/expression"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/history"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
)

// This file holds what all edits share, and the edits of entities and values.

// An editCommand is a Command that makes one edit.
type editCommand interface {
	Command
	// edit looks up the command's names. culprit is the argument to blame if the world refuses the edit.
	edit(d *Debugger) (edit inspect.Edit, culprit string, err error)
}

// Edited answers a command that edits.
type Edited struct {
	answer
	Edit inspect.Edit
	// Entity is the one that was edited, if any.
	Entity ecs.Entity
	// Description says what was done, or why nothing had to be.
	Description string
	// Forked is set if the edit has replaced a known future.
	Forked bool
}

func (d *Debugger) apply(ctx context.Context, command editCommand) (Answer, error) {
	edit, culprit, err := command.edit(d)
	if err != nil {
		return nil, err
	}
	edited := Edited{Edit: edit, Description: d.World().Describe(edit), Forked: d.History.InPast()}
	edited.Entity, err = d.History.Edit(ctx, edit)
	if _, unrepeatable := errors.AsType[*history.UnrepeatableError](err); unrepeatable || err != nil && ctx.Err() != nil {
		return nil, err
	}
	if err == nil && edit.Op == inspect.Spawn {
		edited.Description = "spawned " + d.World().Label(edited.Entity)
	}
	return edited, blame(culprit, err)
}

// Undo takes back the last edit, and brings back its future.
type Undo struct{}

func (Undo) String() string { return "undo" }

func (Undo) run(ctx context.Context, d *Debugger) (Answer, error) {
	err := d.History.Undo(ctx)
	return Moved{Where: d.where(), End: BeforeLastEdit}, err
}

// Set writes the value of an expression at a path.
type Set struct{ Path, Value string }

func (c Set) String() string { return line("set", c.Path, "=", c.Value) }

func (c Set) run(ctx context.Context, d *Debugger) (Answer, error) { return d.apply(ctx, c) }

func (c Set) edit(d *Debugger) (inspect.Edit, string, error) {
	edit := inspect.Edit{Op: inspect.Set}
	target, err := compile(c.Path)
	if err != nil {
		return edit, "", err
	}
	if edit.Path, err = target.Path(d.World()); err != nil {
		return edit, "", blame(c.Path, err)
	}
	if edit.Path.Name == "" {
		components := strings.Join(d.World().Components(edit.Path.Entity), ", ")
		return edit, "", refuse(c.Path, "this is a whole entity. Go on to one of its components: %s", components)
	}
	edit.Value, err = d.value(c.Value)
	return edit, c.Value, err
}

// A Part is a component or an event, with an expression for its Data. Without one it has its defaults.
type Part struct{ Name, Data string }

func (p Part) String() string {
	if p.Data == "" || p.Data[0] == '{' {
		return line(Quoted(p.Name), p.Data)
	}
	return line(Quoted(p.Name), "=", p.Data)
}

func (d *Debugger) componentWithData(part Part) (name string, data inspect.Value, err error) {
	if name, err = d.component(part.Name); err != nil {
		return "", data, err
	}
	data, err = d.value(part.Data)
	return name, data, err
}

// Spawn creates an entity: from a Name and Components, or from an Object with a field for each component.
type Spawn struct {
	// Name is in quotes, since it may be empty.
	Name       string
	Components []Part
	Object     string
}

func (c Spawn) String() string {
	components := make([]string, len(c.Components))
	for i, component := range c.Components {
		components[i] = component.String()
	}
	return line("spawn", c.Object, c.Name, strings.Join(components, ", "))
}

func (c Spawn) run(ctx context.Context, d *Debugger) (Answer, error) { return d.apply(ctx, c) }

func (c Spawn) edit(d *Debugger) (_ inspect.Edit, _ string, err error) {
	edit := inspect.Edit{Op: inspect.Spawn}
	if c.Object != "" {
		edit.Value, err = d.value(c.Object)
		return edit, "", err
	}
	var names []string
	var items []inspect.Value
	if name, named := expression.Unquote(c.Name); named {
		names, items = []string{"Name"}, []inspect.Value{inspect.OfObject([]string{"value"}, []inspect.Value{inspect.OfText(name)})}
	}
	for _, component := range c.Components {
		name, data, err := d.componentWithData(component)
		if name == "" && len(names) == 0 {
			err = unknown("component", component.Name, "%v A name for the entity goes in quotes", err)
		}
		if err != nil {
			return edit, "", err
		}
		names, items = append(names, name), append(items, data)
	}
	edit.Value = inspect.OfObject(names, items)
	return edit, "", nil
}

// Insert gives an entity a component.
type Insert struct {
	Entity    string
	Component Part
}

func (c Insert) String() string { return line("insert", c.Entity, c.Component.String()) }

func (c Insert) run(ctx context.Context, d *Debugger) (Answer, error) { return d.apply(ctx, c) }

func (c Insert) edit(d *Debugger) (_ inspect.Edit, _ string, err error) {
	edit := inspect.Edit{Op: inspect.Insert}
	if edit.Path.Entity, err = d.entity(c.Entity); err != nil {
		return edit, "", err
	}
	edit.Path.Name, edit.Value, err = d.componentWithData(c.Component)
	return edit, cmp.Or(c.Component.Data, c.Component.Name), err
}

// Remove takes a component from an entity.
type Remove struct{ Entity, Component string }

func (c Remove) String() string { return line("remove", c.Entity, Quoted(c.Component)) }

func (c Remove) run(ctx context.Context, d *Debugger) (Answer, error) { return d.apply(ctx, c) }

func (c Remove) edit(d *Debugger) (inspect.Edit, string, error) {
	e, component, err := d.entityBefore(c.Entity, c.Component)
	if err != nil {
		return inspect.Edit{}, "", err
	}
	name, err := d.component(component)
	return inspect.Edit{Op: inspect.Remove, Path: inspect.Path{Entity: e, Name: name}}, component, err
}

// Despawn ends an entity and its descendants.
type Despawn struct{ Entity string }

func (c Despawn) String() string { return line("despawn", c.Entity) }

func (c Despawn) run(ctx context.Context, d *Debugger) (Answer, error) { return d.apply(ctx, c) }

func (c Despawn) edit(d *Debugger) (inspect.Edit, string, error) {
	e, err := d.entity(c.Entity)
	return inspect.Edit{Op: inspect.Despawn, Path: inspect.Path{Entity: e}}, c.Entity, err
}
