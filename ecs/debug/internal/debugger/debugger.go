// Package debugger carries out commands on a run, and gives typed answers.
//
// A command is a struct that names things as a user would, so it can be made without
// a world: by a panel, or by the package console from a line. Its names are looked up
// when it runs. An answer is a struct too, which the package console puts into words.
package debugger

import (
	"context"
	"errors"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/check"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/compare"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/history"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/recording"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/search"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/stops"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
)

// A Debugger owns a run's history and all that watches it.
type Debugger struct {
	History  *history.Timeline
	Stops    *stops.Set
	Recorder *recording.Recorder
	Futures  *compare.Futures
	Checks   *check.Results
	Plots    *search.Plots
	// Bookmark is that of the recording that was opened, or nil.
	Bookmark *recording.Bookmark
	// Comparing is set from a command that shows another run until one that turns that off.
	Comparing bool
}

// New returns the debugger of a history. upcoming tells what a frame beyond the journal
// will be, without making it history. Async systems of other runs get ctx.
func New(ctx context.Context, h *history.Timeline, origin recording.Origin, upcoming func(frame int) inspect.Frame) *Debugger {
	return &Debugger{
		History: h, Plots: search.NewPlots(h), Stops: stops.New(h, upcoming),
		Recorder: recording.NewRecorder(h, origin), Futures: compare.New(ctx, h), Checks: check.NewResults(h),
	}
}

// A Command is one thing for a Debugger to do.
type Command interface {
	// String returns the console line that says the same.
	String() string
	run(ctx context.Context, d *Debugger) (Answer, error)
}

// An Answer is what a Command has found or done. It stays true when the run moves on.
type Answer interface{ isAnswer() }

// answer is embedded in each kind of Answer.
type answer struct{}

func (answer) isAnswer() {}

// Do carries out a command. A command that is refused changes nothing. An answer can
// come with an error, if the command worked but the recording could not be written.
func (d *Debugger) Do(ctx context.Context, command Command) (Answer, error) {
	defer d.Stops.Moved()
	result, err := command.run(ctx, d)
	if overrun, ok := errors.AsType[*history.OverrunError](err); ok && !overrun.InPast {
		if _, isMove := result.(Moved); isMove {
			result, err = Moved{Where: d.where(), End: AtOverrun, Stop: err.Error()}, nil
		}
	}
	if err != nil {
		return nil, err
	}
	return result, d.Recorder.News()
}

// World returns the world at the position.
func (d *Debugger) World() *inspect.World { return d.History.World() }

// MaxRows is the most rows that an answer lists. It counts the rest.
const MaxRows = 1000

// Help asks how to write the console's lines, or those that begin with Topic.
type Help struct{ Topic string }

// Manual answers Help. The text is the console's.
type Manual struct {
	answer
	Topic string
}

func (c Help) String() string { return line("help", c.Topic) }

//nolint:unparam // Command asks for the error.
func (c Help) run(context.Context, *Debugger) (Answer, error) { return Manual{Topic: c.Topic}, nil }
