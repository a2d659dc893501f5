// Package export makes pictures of a run. It drives a real sandbox that has no
// terminal, so they show just what a user would see.
package export

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/debugger"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/history"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/keymap"
	"github.com/ecs-sandbox/ecs-sandbox/sims/launch"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/canvas"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/panel"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/picture"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/sandbox"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/session"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/theme"
)

// MaxPictures is the limit of an animation.
const MaxPictures = 10_000

// A picture stays this long after a step within a frame, and after a console line.
const (
	stepTime = 500 * time.Millisecond
	lineTime = 2 * time.Second
)

// Options say what to show, and how.
type Options struct {
	Format        picture.Format
	Width, Height int
	Theme         string
	// Panel, if not empty, is shown alone.
	Panel panel.Name
	// Select is the name or the id of an entity to open in the Inspector.
	Select string

	// Frames is nil for the timeline's own position.
	Frames *Stretch
	By     history.Unit
	// Before and After are console lines. Each of those after gets a picture of its own.
	Before, After []string
}

// A Stretch is some frames, both ends included. If Last comes before First, it goes backwards.
type Stretch struct{ First, Last int }

// A recorder shows a sandbox to an encoder.
type recorder struct {
	Options
	ctx      context.Context
	timeline *debugger.Timeline
	sandbox  sandbox.Unattended
	theme    *theme.Theme
	screen   canvas.Canvas
	encoder  picture.Encoder
	pictures int
}

// never is passed in place of the current time, so that the same run gives the same file.
var never time.Time

// File returns the picture or the animation.
func File(ctx context.Context, timeline *debugger.Timeline, run *launch.Run, options Options) ([]byte, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	r := &recorder{
		Options: options, ctx: ctx, timeline: timeline, theme: theme.New(options.Theme, 0).Opaque(),
		screen: canvas.New(options.Width, options.Height), encoder: options.Format.New(),
	}
	model := sandbox.New(session.Over(ctx, timeline, run), sandbox.Options{Keys: keymap.DefaultBindings(), Paused: true, Untimed: true}, r.theme, never)
	r.sandbox = sandbox.Unattended{Sandbox: model, Only: options.Panel}
	if err := r.record(); err != nil {
		return nil, err
	}
	return r.encoder.Bytes()
}

func (r *recorder) record() error {
	if r.Frames != nil {
		if err := r.goTo(r.Frames.First); err != nil {
			return err
		}
	}
	// Whether an answer fits in one row depends on the size of the screen.
	r.sandbox.DrawInFull(r.screen)
	for _, line := range r.Before {
		if err := r.exec(line); err != nil {
			return err
		}
	}
	if err := r.selectEntity(); err != nil {
		return err
	}
	if err := r.recordFrames(); err != nil {
		return err
	}
	for _, line := range r.After {
		if err := r.exec(line); err != nil {
			return err
		}
		if err := r.shoot(lineTime); err != nil {
			return err
		}
	}
	return nil
}

func (r *recorder) recordFrames() error {
	if r.Frames == nil || !r.Format.Animated {
		return r.shoot(lineTime)
	}
	from, to, direction := r.Frames.First, r.Frames.Last, 1
	if to < from {
		direction = -1
	}
	// To see the systems of the earliest frame, begin or end with the frame before it.
	if r.By != history.ByFrame && direction > 0 {
		from = max(0, from-1)
	} else if r.By != history.ByFrame {
		to = max(0, to-1)
	}
	if err := r.goTo(from); err != nil {
		return err
	}
	if r.By == history.ByLine {
		return r.recordLines(to, direction)
	}
	for !r.isAtEndOf(to) {
		if err := r.shootStep(direction); err != nil {
			return err
		}
		r.sandbox.Session().Step(r.By, direction, never)
		if err := r.wait(); err != nil {
			return err
		}
	}
	if len(r.After) > 0 {
		return r.shoot(lineTime / 2)
	}
	return r.shootStep(direction)
}

// recordLines shows each line that runs before the end of a frame, or after it if the way leads back.
func (r *recorder) recordLines(to, direction int) error {
	for {
		r.sandbox.Session().Step(history.ByLine, direction, never)
		err, frame := r.wait(), r.timeline.Position().Frame
		isBeyond := direction > 0 && frame > to || direction < 0 && (frame <= to || r.timeline.World().Line() == nil)
		switch {
		case r.pictures > 0 && (errors.Is(err, history.ErrNoLine) || err == nil && isBeyond):
			return r.goTo(to)
		case err != nil:
			return err
		case isBeyond:
			return errors.New("no line of the script runs in those frames. Take others")
		}
		if err := r.shoot(stepTime); err != nil {
			return err
		}
	}
}

// shootStep takes a picture on the way. Whole frames go at the pace of the sim.
func (r *recorder) shootStep(direction int) error {
	if r.By != history.ByFrame {
		return r.shoot(stepTime)
	}
	if direction > 0 {
		r.sandbox.Session().Play(never)
	}
	frame, _ := r.timeline.Frame(max(1, r.timeline.World().Position().Frame))
	return r.shoot(max(frame.Duration, time.Millisecond))
}

func (r *recorder) shoot(duration time.Duration) error {
	r.pictures++
	if r.pictures > MaxPictures {
		return fmt.Errorf("the animation would have more than the limit of %d pictures. Take fewer frames, or longer steps with --by", MaxPictures)
	}
	if r.Panel == panel.PlotsName {
		if err := r.timeline.Plots.FillAll(r.ctx); err != nil {
			return err
		}
	}
	r.sandbox.DrawInFull(r.screen)
	r.theme.Paint(r.screen)
	return r.encoder.Add(r.screen, duration)
}

func (r *recorder) isAtEndOf(frame int) bool {
	world := r.timeline.World()
	return world.Position().Frame == frame && world.FrameEnded()
}

func (r *recorder) goTo(frame int) error {
	r.sandbox.Session().Goto(frame)
	return r.wait()
}

func (r *recorder) exec(line string) error {
	r.sandbox.ClearMessage()
	r.sandbox.Session().Exec(line, never)
	return r.wait()
}

// wait also reports a cancelled context, which is not an error for the session.
func (r *recorder) wait() error { return cmp.Or(r.sandbox.Wait(), r.ctx.Err()) }

func (r *recorder) selectEntity() error {
	if r.Select == "" {
		return nil
	}
	world := r.timeline.World()
	var names []string
	for e := range world.Entities(1) {
		name := world.Name(e)
		if strings.EqualFold(name, r.Select) || e.String() == r.Select {
			r.sandbox.Select(e)
			return nil
		}
		if name != "" && len(names) < 1000 {
			names = append(names, name)
		}
	}
	return fmt.Errorf("--select: there is no entity %q in frame %d.%s", r.Select, world.Position().Frame, english.Suggest(r.Select, names))
}
