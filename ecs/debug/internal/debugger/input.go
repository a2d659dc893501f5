package debugger

import (
	"cmp"
	"context"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
)

// This file holds the edits that stand in for a player or a sender. The sim meets them in its next frame.

// Press puts a key or a mouse button down, or lets it come up if Release is set.
type Press struct {
	Key     ecs.Key
	Release bool
}

func (c Press) op() inspect.Op {
	if c.Release {
		return inspect.ReleaseKey
	}
	return inspect.PressKey
}

func (c Press) String() string { return line(string(c.op()), string(c.Key)) }

func (c Press) run(ctx context.Context, d *Debugger) (Answer, error) { return d.apply(ctx, c) }

func (c Press) edit(*Debugger) (inspect.Edit, string, error) {
	return inspect.Edit{Op: c.op(), Value: inspect.OfText(string(c.Key))}, "", nil
}

// Point puts the pointer at the values of two expressions, in world units.
type Point struct{ X, Y string }

func (c Point) String() string { return line("point", c.X, c.Y) }

func (c Point) run(ctx context.Context, d *Debugger) (Answer, error) { return d.apply(ctx, c) }

func (c Point) edit(d *Debugger) (inspect.Edit, string, error) {
	x, xErr := d.value(c.X)
	y, yErr := d.value(c.Y)
	return inspect.Edit{Op: inspect.MovePointer, Value: inspect.OfList([]inspect.Value{x, y})}, "", cmp.Or(xErr, yErr)
}

// Send sends an event to its readers.
type Send struct{ Event Part }

func (c Send) String() string { return line("send", c.Event.String()) }

func (c Send) run(ctx context.Context, d *Debugger) (Answer, error) { return d.apply(ctx, c) }

func (c Send) edit(d *Debugger) (inspect.Edit, string, error) {
	name, nameErr := d.event(c.Event.Name)
	data, dataErr := d.value(c.Event.Data)
	return inspect.Edit{Op: inspect.SendEvent, Path: inspect.Path{Name: name}, Value: data}, c.Event.Data, cmp.Or(nameErr, dataErr)
}
