// Package debugger serves the sandbox, and can change in any release. Programs of your own use
// package debug, which is a small front over this one.
//
// A [Timeline] is a run with its history and all that watches it. Everything that can change
// a run goes in through the timeline and is written down, so the same input always gives
// the same world, and using the debugger never changes what the sim does.
package debugger

import (
	"cmp"
	"context"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/check"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/compare"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/history"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/replay"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/recording"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/search"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/stops"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
)

// Options say what a [Timeline] runs.
type Options struct {
	// Build returns a fresh App, the same each time. It may be called from any goroutine.
	Build func() (*ecs.App, error)
	// Frames supplies the duration and input of each new frame, once. Without it,
	// a frame lasts one fixed step and has no input.
	Frames func(frame int) inspect.Frame
	// Budget is the memory that history may take, in bytes. Zero means 256 MiB.
	// Below zero no snapshots are kept while running, and going back is slow.
	Budget int
	// OnNote is told of each note when it first happens, but not when history is
	// gone over again. A repeat is a warning or error that has come up before.
	OnNote func(note trace.Note, repeat bool)
	// PassOverruns lets a move go on after a system was stopped for time or memory.
	// Without it, the move ends there with an [history.OverrunError].
	PassOverruns bool
	// Origin goes into recordings.
	Origin recording.Origin
	// Recording, if set, is the known future. Should the run differ from it, a
	// warning names the first frame that does.
	Recording *recording.Recording
}

// A Timeline is for one goroutine at a time, apart from [Timeline.Status].
//
// Methods that take a context may run the sim, which can take long. Cancelling
// the context ends them between two systems.
type Timeline struct {
	*history.History
	Stops    *stops.Set
	Recorder *recording.Recorder
	Futures  *compare.Futures
	Checks   *check.Results
	Plots    *search.Plots
	// Comparing is set from a command that shows another run until one that turns that off.
	Comparing bool

	ctx     context.Context // that of Open
	options Options
}

// Open builds the App and stands before Startup's first system: Goto frame 0 to
// run Startup. Async systems get ctx, which should last as long as the timeline.
func Open(ctx context.Context, options Options) (*Timeline, error) {
	opened := options.Recording
	if opened == nil {
		return open(ctx, options, replay.Past{})
	}
	t, err := open(ctx, options, opened.PastFor(options.Origin))
	if err != nil {
		return nil, err
	}
	for _, sentence := range opened.Shortcomings() {
		t.Warn(sentence)
	}
	if err := opened.CheckHashVersion(); err != nil {
		t.Warn(err.Error())
	}
	opened.Watch(t.History, func(differs error) { t.Warn(differs.Error()) })
	return t, nil
}

func open(ctx context.Context, options Options, past replay.Past) (*Timeline, error) {
	supply := &supply{frames: options.Frames}
	h, err := history.Open(ctx, history.Options{
		Build: options.Build, Frames: supply.take, Budget: options.Budget, OnNote: options.OnNote,
		Journal: past.Journal, Cuts: past.Cuts, PassOverruns: options.PassOverruns,
	})
	if err != nil {
		return nil, err
	}
	if supply.frames == nil {
		step := h.World().Clock().FixedStep
		supply.frames = func(int) inspect.Frame { return inspect.Frame{Duration: step} }
	}
	return &Timeline{
		History: h, Plots: search.NewPlots(h), Stops: stops.New(h, supply.peek), Recorder: recording.NewRecorder(h, options.Origin),
		Futures: compare.New(ctx, h), Checks: check.NewResults(h), ctx: ctx, options: options,
	}, nil
}

// A supply lets a breakpoint see a frame early, without the frame becoming history.
type supply struct {
	frames func(frame int) inspect.Frame
	// early is the number of the frame that is held, or zero.
	early int
	held  inspect.Frame
}

func (s *supply) peek(frame int) inspect.Frame {
	if s.early != frame {
		s.early, s.held = frame, s.frames(frame)
	}
	return s.held
}

func (s *supply) take(frame int) inspect.Frame {
	next := s.peek(frame)
	s.early = 0
	return next
}

// Step goes n units forwards, or backwards if n is negative. It passes over stops.
//
// Going forwards through known history repeats the recorded durations and input.
// A sim that does not repeat itself cannot go back, and the error names the system.
func (t *Timeline) Step(ctx context.Context, unit history.Unit, n int) error {
	if err := t.checkUnit(unit); err != nil {
		return err
	}
	defer t.Stops.Moved()
	if n < 0 {
		return t.Back(ctx, unit, -n)
	}
	return t.Forward(ctx, unit, n, history.Stepping, nil)
}

// Goto goes to the end of a frame, past or future. It passes over stops.
func (t *Timeline) Goto(ctx context.Context, frame int) error {
	return t.Seek(ctx, trace.Position{Frame: frame, Turn: replay.EndOfFrame})
}

// Seek goes to a position, past or future. A turn beyond the frame's last means its end.
func (t *Timeline) Seek(ctx context.Context, p trace.Position) error {
	defer t.Stops.Moved()
	return t.History.Seek(ctx, p)
}

// Play goes n units forwards, as cheaply as it can, and ends early at a stop.
// Then it returns a line that says which. From there, the next Play moves on.
func (t *Timeline) Play(ctx context.Context, unit history.Unit, n int) (stop string, err error) {
	if err := t.checkUnit(unit); err != nil {
		return "", err
	}
	stop, err = t.Stops.Forward(ctx, unit, n)
	return english.SafeLines(stop), cmp.Or(err, t.Recorder.News())
}

// Status may be called from any goroutine.
func (t *Timeline) Status() history.Status {
	if status, checking := t.Checks.Status(); checking {
		return status
	}
	return t.History.Status()
}

// Close finishes the files that are being recorded.
func (t *Timeline) Close() error { return t.Recorder.Close() }
