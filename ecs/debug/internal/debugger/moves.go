package debugger

import (
	"cmp"
	"context"
	"strconv"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/history"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/replay"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
)

// This file holds the commands that move along the timeline.

// Moved answers a command that moves.
type Moved struct {
	answer
	// Where describes the position that it has reached.
	Where string
	End   MoveEnd
	// Stop says which stop it has met and why, if it ended AtStop or AtOverrun.
	Stop string
	// Frames is for a move that met no stop: how many frames it ran forwards, or the frame that it went back to.
	Frames int
}

// A MoveEnd says why a move ended where it did.
type MoveEnd uint8

// The ends of a move.
const (
	Arrived        MoveEnd = iota // where it was told to go
	AtStop                        // at a breakpoint or a watchpoint
	AtOverrun                     // after a system that was stopped for taking too long
	AtStart                       // where it began, since nothing lies further back
	NoStopAhead                   // after the frames that it was given
	NoStopInLimit                 // after ContinueLimit frames
	NoStopBehind                  // at the frame that it could go back to
	BeforeLastEdit                // where an edit has been undone
)

// where describes the position, with the system that a breakpoint waits for.
func (d *Debugger) where() string {
	text := d.World().Where()
	if next := d.Stops.Waiting(); next != "" && d.World().FrameEnded() {
		text += ", before " + next
	}
	return text
}

// Step goes Count units forwards or back, and passes over stops.
type Step struct {
	Unit  history.Unit
	Count int
	Back  bool
}

// Units holds the units of a Step by their names.
var Units = map[string]history.Unit{"frame": history.ByFrame, "fixed": history.ByFixedStep, "system": history.BySystem, "row": history.ByRow}

func (c Step) String() string {
	words := []string{"step", "", strconv.Itoa(c.Count)}
	if c.Back {
		words[0] = "back"
	}
	for name, unit := range Units {
		if unit == c.Unit && unit != history.ByFrame {
			words[1] = name
		}
	}
	if c.Count == 1 {
		words[2] = ""
	}
	return line(words...)
}

func (c Step) run(ctx context.Context, d *Debugger) (Answer, error) {
	if !c.Back {
		err := d.History.Forward(ctx, c.Unit, c.Count, history.Stepping, nil)
		return Moved{Where: d.where()}, err
	}
	from, row := d.History.Position(), d.History.RowIndex()
	err := d.History.Back(ctx, c.Unit, c.Count)
	if c.Count > 0 && d.History.Position() == from && d.History.RowIndex() == row {
		return Moved{Where: d.where(), End: AtStart}, err
	}
	return Moved{Where: d.where()}, err
}

// Goto goes to the end of a frame, past or future, or to a system's turn in it.
type Goto struct {
	Frame int
	// System is a label. The move ends after its turn, or Before it.
	System string
	Before bool
	// Step is the fixed step, counted from 1. Zero means the first.
	Step int
}

func (c Goto) String() string {
	return line("goto", strconv.Itoa(c.Frame), clause(side(c.Before), Quoted(c.System)), clause("step", optional(c.Step)))
}

func (c Goto) run(ctx context.Context, d *Debugger) (Answer, error) {
	if c.System == "" {
		err := d.History.Seek(ctx, inspect.Position{Frame: c.Frame, Turn: replay.EndOfFrame})
		return Moved{Where: d.where()}, err
	}
	system, err := d.system(c.System)
	switch {
	case err != nil:
		return nil, err
	case system.Schedule == inspect.Observer:
		return nil, refuse(c.System, "%s is an observer, which runs within the turns of others. `break %s` stops after such a turn", system.Label, Quoted(system.Label))
	case c.Step > 0 && !system.Schedule.Fixed():
		return nil, refuse(c.System, "%s runs in %s, outside the fixed steps. Leave the step out", system.Label, system.Schedule)
	case (c.Frame == 0) != (system.Schedule == ecs.Startup) && system.Schedule != inspect.Transition:
		return nil, refuse(c.System, "%s runs in %s, so it has no turn in frame %d", system.Label, system.Schedule, c.Frame)
	}
	wanted := inspect.Turn{System: system.Label, Schedule: system.Schedule}
	if system.Schedule.Fixed() {
		wanted.Step = max(1, c.Step)
	}
	err = c.seekTurn(ctx, d, wanted)
	return Moved{Where: d.where()}, err
}

// seekTurn must enter the frame to learn its turns. If the wanted one is not among them, it comes back.
func (c Goto) seekTurn(ctx context.Context, d *Debugger, wanted inspect.Turn) error {
	h := d.History
	from := h.Position()
	if err := h.Seek(ctx, inspect.Position{Frame: c.Frame}); err != nil {
		return err
	}
	if wanted.Schedule == inspect.Transition {
		// The turns of a state change are added only after First, so run the whole frame to see them.
		if err := h.Seek(ctx, inspect.Position{Frame: c.Frame, Turn: replay.EndOfFrame}); err != nil {
			return err
		}
	}
	w := d.World()
	for i := range w.Turns() {
		if turn, _ := w.Turn(i); turn != wanted {
			continue
		}
		after := inspect.Position{Frame: c.Frame, Turn: i + 1}
		if !c.Before {
			return h.Seek(ctx, after)
		}
		err := h.Seek(ctx, h.Before(after))
		if err == nil {
			d.Stops.WaitFor(wanted.System)
		}
		return err
	}
	steps := english.Count(w.Clock().Steps, "fixed step")
	if err := h.Seek(ctx, from); err != nil {
		return err
	}
	if wanted.Schedule == inspect.Transition {
		return refuse(c.System, "%s runs when a state changes, and has no turn in frame %d", wanted.System, c.Frame)
	}
	return refuse(c.System, "frame %d has %s, so %s has no turn in step %d", c.Frame, steps, wanted.System, wanted.Step)
}

// ContinueLimit is ten minutes at 60 frames a second.
const ContinueLimit = 36_000

// Continue runs to the next stop, for at most Frames frames. Zero means ten minutes' worth.
type Continue struct{ Frames int }

func (c Continue) String() string { return line("continue", optional(c.Frames)) }

func (c Continue) run(ctx context.Context, d *Debugger) (Answer, error) {
	moved, err := Moved{End: NoStopAhead, Frames: c.Frames}, error(nil)
	if c.Frames == 0 {
		moved = Moved{End: NoStopInLimit, Frames: ContinueLimit}
	}
	moved.Stop, err = d.Stops.Forward(ctx, history.ByFrame, moved.Frames)
	if moved.Stop != "" {
		moved.End = AtStop
	}
	moved.Where = d.where()
	return moved, err
}

// Reverse runs back to the last stop, for at most Frames frames. Zero means all of them.
type Reverse struct{ Frames int }

func (c Reverse) String() string { return line("reverse", optional(c.Frames)) }

func (c Reverse) run(ctx context.Context, d *Debugger) (Answer, error) {
	stop, err := d.Stops.Backward(ctx, cmp.Or(c.Frames, d.History.Position().Frame+1))
	if stop == "" {
		return Moved{Where: d.where(), End: NoStopBehind, Frames: d.History.Position().Frame}, err
	}
	return Moved{Where: d.where(), End: AtStop, Stop: stop}, err
}
