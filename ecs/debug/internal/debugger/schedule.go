package debugger

import (
	"cmp"
	"context"
	"fmt"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
)

// This file holds the edits of the schedule.

// Enable lets a system take its turns, or makes it skip them if Off is set.
type Enable struct {
	System string
	Off    bool
}

func (c Enable) op() inspect.Op {
	if c.Off {
		return inspect.Disable
	}
	return inspect.Enable
}

func (c Enable) String() string { return line(string(c.op()), Quoted(c.System)) }

func (c Enable) run(ctx context.Context, d *Debugger) (Answer, error) {
	if system, err := d.system(c.System); err == nil && system.Disabled == c.Off {
		return Edited{Description: fmt.Sprintf("%s is %sd already", system.Label, c.op())}, nil
	}
	return d.apply(ctx, c)
}

func (c Enable) edit(d *Debugger) (inspect.Edit, string, error) {
	system, err := d.system(c.System)
	return inspect.Edit{Op: c.op(), System: system.Label}, c.System, err
}

// Move puts a system after another, or Before it, from the next frame on.
type Move struct {
	System, Other string
	Before        bool
}

func (c Move) String() string { return line("move", Quoted(c.System), side(c.Before), Quoted(c.Other)) }

func (c Move) run(ctx context.Context, d *Debugger) (Answer, error) { return d.apply(ctx, c) }

func (c Move) edit(d *Debugger) (inspect.Edit, string, error) {
	system, err := d.system(c.System)
	other, otherErr := d.system(c.Other)
	edit := inspect.Edit{Op: inspect.MoveAfter, System: system.Label, Other: other.Label}
	if c.Before {
		edit.Op = inspect.MoveBefore
	}
	return edit, c.Other, cmp.Or(err, otherErr)
}

// MaxFixedSteps sets the cap on a frame's fixed steps to the value of an expression.
type MaxFixedSteps struct{ Steps string }

func (c MaxFixedSteps) String() string { return line("max-fixed-steps", c.Steps) }

func (c MaxFixedSteps) run(ctx context.Context, d *Debugger) (Answer, error) { return d.apply(ctx, c) }

func (c MaxFixedSteps) edit(d *Debugger) (inspect.Edit, string, error) {
	steps, err := d.value(c.Steps)
	return inspect.Edit{Op: inspect.MaxFixedSteps, Value: steps}, c.Steps, err
}
