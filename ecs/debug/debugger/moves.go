package debugger

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/command"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/history"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/expression"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/replay"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/syntax"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
)

// This file holds the commands that move along the timeline.

// where describes the position, with the system that a breakpoint waits for.
func (t *Timeline) where() string {
	text := t.World().Where()
	if next := t.Stops.Waiting(); next != "" && t.World().FrameEnded() {
		text += ", before " + t.World().Title(next)
	}
	return text
}

// moved answers a move with a remark, and with the position that it has reached. A system
// that was stopped for time or memory ends a move as a stop does.
func (t *Timeline) moved(remark string, err error) (Answer, error) {
	if overrun, ok := errors.AsType[*history.OverrunError](err); ok && !overrun.InPast {
		remark, err = err.Error(), nil
	}
	return Reply{News: lines(remark, t.where(), t.nextLine())}, err
}

var units = map[string]history.Unit{
	"": history.ByFrame, "fixed": history.ByFixedStep, "system": history.BySystem, "row": history.ByRow, "line": history.ByLine,
}

func (t *Timeline) step(ctx context.Context, c command.Step) (_ Answer, err error) {
	from, within := t.Position(), t.Within()
	switch unit, known := units[c.Unit]; {
	case c.Unit == "over" || c.Unit == "out":
		err = t.stepByCalls(ctx, c)
	case !known:
		return nil, refuse(c.Unit, "a unit is fixed, system, row, line, over or out, or empty for frames")
	case c.Back:
		err = t.Step(ctx, unit, -c.Count)
	default:
		err = t.Step(ctx, unit, c.Count)
	}
	if c.Back && c.Count > 0 && t.Position() == from && t.Within() == within {
		return t.moved("there is nothing further back", err)
	}
	return t.moved("", err)
}

func (t *Timeline) goTo(ctx context.Context, c command.Goto) error {
	if c.System == "" {
		return t.Goto(ctx, c.Frame)
	}
	system, err := t.system(c.System)
	switch {
	case err != nil:
		return err
	case system.Schedule == inspect.Observer:
		return refuse(c.System, "%s is an observer, which runs within the turns of others. `break %s` stops after such a turn", system.Label, expression.Quoted(system.Label))
	case c.Step > 0 && !system.Schedule.Fixed():
		return refuse(c.System, "%s runs in %s, outside the fixed steps. Leave the step out", system.Label, system.Schedule)
	case (c.Frame == 0) != (system.Schedule == ecs.Startup) && system.Schedule != inspect.Transition:
		return refuse(c.System, "%s runs in %s, so it has no turn in frame %d", system.Label, system.Schedule, c.Frame)
	}
	wanted := inspect.Turn{System: system.Label, Schedule: system.Schedule}
	if system.Schedule.Fixed() {
		wanted.Step = max(1, c.Step)
	}
	return t.seekTurn(ctx, c, wanted)
}

// seekTurn must enter the frame to learn its turns. If the wanted one is not among them, it comes back.
func (t *Timeline) seekTurn(ctx context.Context, c command.Goto, wanted inspect.Turn) error {
	h := t.History
	from, within := h.Position(), h.Within()
	if err := h.Seek(ctx, trace.Position{Frame: c.Frame}); err != nil {
		return err
	}
	if wanted.Schedule == inspect.Transition {
		// The turns of a state change are added only after First, so run the whole frame to see them.
		if err := h.Seek(ctx, trace.Position{Frame: c.Frame, Turn: replay.EndOfFrame}); err != nil {
			return err
		}
	}
	w := t.World()
	for i := range w.Turns() {
		if turn, _ := w.Turn(i); turn != wanted {
			continue
		}
		after := trace.Position{Frame: c.Frame, Turn: i + 1}
		if !c.Before {
			return h.Seek(ctx, after)
		}
		err := h.Seek(ctx, h.Before(after))
		if err == nil {
			t.Stops.WaitFor(wanted.System)
		}
		return err
	}
	steps := english.Count(w.Clock().Steps, "fixed step")
	if err := h.SeekWithin(ctx, from, within); err != nil {
		return err
	}
	if wanted.Schedule == inspect.Transition {
		return refuse(c.System, "%s runs when a state changes, and has no turn in frame %d", wanted.System, c.Frame)
	}
	return refuse(c.System, "frame %d has %s, so %s has no turn in step %d", c.Frame, steps, wanted.System, wanted.Step)
}

func (t *Timeline) continueToStop(ctx context.Context, c command.Continue) (Answer, error) {
	stop, err := t.Stops.Forward(ctx, history.ByFrame, cmp.Or(c.Frames, syntax.ContinueLimit))
	noStop := "no stop in " + english.Count(c.Frames, "frame")
	if c.Frames == 0 {
		noStop = fmt.Sprintf("no stop in %d frames, which is the limit. `continue N` goes further", syntax.ContinueLimit)
	}
	return t.moved(cmp.Or(stop, noStop), err)
}

func (t *Timeline) reverseToStop(ctx context.Context, c command.Reverse) (Answer, error) {
	stop, err := t.Stops.Backward(ctx, cmp.Or(c.Frames, t.Position().Frame+1))
	return t.moved(cmp.Or(stop, fmt.Sprint("no stop back to frame ", t.Position().Frame)), err)
}
