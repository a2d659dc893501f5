package console

import (
	"context"
	"fmt"
	"strings"
	"unicode"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/history"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
)

// continueLimit is ten minutes at 60 frames a second.
const continueLimit = 36_000

func (c *Console) position() string {
	text := c.world().Where()
	if next := c.Stops.Waiting(); next != "" && c.world().FrameEnded() {
		text += ", before " + next
	}
	return text
}

// moved says where a move has ended, after what it met.
func (c *Console) moved(met string, err error) (Reply, error) {
	if err != nil {
		return Reply{}, err
	}
	return Reply{News: strings.TrimPrefix(met+"\n"+c.position(), "\n")}, nil
}

func stride(in *line) (unit history.Unit, n int, err error) {
	if !in.ended() && unicode.IsLetter(rune(in.text[in.at])) {
		word := strings.TrimSuffix(in.accept("frames", "systems"), "s")
		if word == "" {
			if word, err = in.expect("frame", "fixed", "system"); err != nil {
				return 0, 0, err
			}
		}
		unit = map[string]history.Unit{"frame": history.ByFrame, "fixed": history.ByFixedStep, "system": history.BySystem}[word]
	}
	n, err = in.lastNumber("the number of steps", 1)
	return unit, n, err
}

func (c *Console) step(ctx context.Context, in *line) (Reply, error) {
	unit, n, err := stride(in)
	if err != nil {
		return Reply{}, err
	}
	return c.moved("", c.History.Forward(ctx, unit, n, history.Stepping, nil))
}

func (c *Console) back(ctx context.Context, in *line) (Reply, error) {
	unit, n, err := stride(in)
	if err != nil {
		return Reply{}, err
	}
	from := c.History.Position()
	if err = c.History.Back(ctx, unit, n); n > 0 && c.History.Position() == from {
		return c.moved("there is nothing further back", err)
	}
	return c.moved("", err)
}

func (c *Console) goTo(ctx context.Context, in *line) (Reply, error) {
	in.accept("frame")
	frame, err := in.number("the frame", 0)
	if err != nil {
		return Reply{}, err
	}
	if in.ended() {
		return c.moved("", c.History.Seek(ctx, inspect.Position{Frame: frame, Turn: history.EndOfFrame}))
	}
	side, err := in.expect("before", "after")
	if err != nil {
		return Reply{}, err
	}
	part := in.upTo("step")
	system, err := c.system(in, part)
	if err != nil {
		return Reply{}, err
	}
	wanted := inspect.Turn{System: system.Label, Schedule: system.Schedule}
	if system.Schedule.Fixed() {
		wanted.Step = 1
	}
	if in.accept("step") != "" {
		if wanted.Step, err = in.number("the fixed step", 1); err != nil {
			return Reply{}, err
		}
	}
	switch err := in.end(); {
	case err != nil:
		return Reply{}, err
	case wanted.Step > 0 && !system.Schedule.Fixed():
		return Reply{}, part.wrong("%s runs in %s, outside the fixed steps. Leave the step out", system.Label, system.Schedule)
	case (frame == 0) != (system.Schedule == ecs.Startup):
		return Reply{}, part.wrong("%s runs in %s, so it has no turn in frame %d", system.Label, system.Schedule, frame)
	}
	return c.moved("", c.seekTurn(ctx, frame, wanted, side == "after", part))
}

// seekTurn must enter the frame to learn its turns. If the wanted one is not among them, it comes back.
func (c *Console) seekTurn(ctx context.Context, frame int, wanted inspect.Turn, after bool, part span) error {
	h := c.History
	from := h.Position()
	if err := h.Seek(ctx, inspect.Position{Frame: frame}); err != nil {
		return err
	}
	w := c.world()
	for i := range w.Turns() {
		if turn, _ := w.Turn(i); turn != wanted {
			continue
		}
		at := inspect.Position{Frame: frame, Turn: i + 1}
		if after {
			return h.Seek(ctx, at)
		}
		err := h.Seek(ctx, h.Before(at))
		if err == nil {
			c.Stops.WaitFor(wanted.System)
		}
		return err
	}
	steps := counted(w.Clock().Steps, "fixed step", "fixed steps")
	if err := h.Seek(ctx, from); err != nil {
		return err
	}
	return part.wrong("frame %d has %s, so %s has no turn in step %d", frame, steps, wanted.System, wanted.Step)
}

func (c *Console) onwards(ctx context.Context, in *line) (Reply, error) {
	unbounded := in.ended()
	frames, err := in.lastNumber("the number of frames", continueLimit)
	if err != nil {
		return Reply{}, err
	}
	met, err := c.Stops.Forward(ctx, history.ByFrame, frames)
	if met == "" {
		met = "no stop in " + counted(frames, "frame", "frames")
		if unbounded {
			met += ", which is the limit. `continue N` goes further"
		}
	}
	return c.moved(met, err)
}

func (c *Console) reverse(ctx context.Context, in *line) (Reply, error) {
	from := c.History.Position().Frame
	frames, err := in.lastNumber("the number of frames", from+1)
	if err != nil || frames == 0 {
		return c.moved("", err)
	}
	met, err := c.Stops.Backward(ctx, frames)
	if met == "" {
		met = fmt.Sprint("no stop back to frame ", c.History.Position().Frame)
	}
	return c.moved(met, err)
}
