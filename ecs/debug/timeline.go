// Package debug runs a sim on a [Timeline]: forwards and backwards, by frames, fixed
// steps and systems. Everything that can change a run goes in through the timeline
// and is written down, so the same input always gives the same world, and using
// the debugger never changes what the sim does.
package debug

import (
	"context"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/debugger"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/history"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/replay"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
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
	OnNote func(note inspect.Note, repeat bool)
	// PassOverruns lets a move go on after a system was stopped for time or memory.
	// Without it, the move ends there with an [OverrunError].
	PassOverruns bool
	// Origin goes into recordings.
	Origin Origin
	// Recording, if set, is the known future. Should the run differ from it, a
	// warning names the first frame that does.
	Recording *Recording
}

// A Timeline is a run with all of its past. It is for one goroutine at a time,
// apart from [Timeline.Status].
//
// Methods that take a context may run the sim, which can take long. Cancelling
// the context ends them between two systems.
type Timeline struct {
	ctx      context.Context // that of Open
	options  Options
	history  *history.Timeline
	debugger *debugger.Debugger
}

// Open builds the App and stands before Startup's first system: Goto frame 0 to
// run Startup. Async systems get ctx, which should last as long as the timeline.
func Open(ctx context.Context, options Options) (*Timeline, error) {
	if options.Recording == nil {
		return open(ctx, options, replay.Past{})
	}
	t, err := open(ctx, options, options.Recording.file.PastFor(options.Origin))
	if err == nil {
		for _, sentence := range options.Recording.file.Shortcomings() {
			t.history.Warn(english.SafeLines(sentence))
		}
		if err := options.Recording.file.CheckHashVersion(); err != nil {
			t.history.Warn(err.Error())
		}
		t.debugger.Bookmark = options.Recording.Bookmark
		options.Recording.file.Watch(t.history, func(differs error) { t.history.Warn(differs.Error()) })
	}
	return t, err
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
	return &Timeline{ctx: ctx, options: options, history: h, debugger: debugger.New(ctx, h, options.Origin, supply.peek)}, nil
}

// A Unit is a length of step.
type Unit = history.Unit

// The units. A move by frames or fixed steps lands on the end of one.
const (
	ByFrame     Unit = history.ByFrame
	ByFixedStep Unit = history.ByFixedStep
	BySystem    Unit = history.BySystem
)

// Step goes n units forwards, or backwards if n is negative. It passes over stops.
//
// Going forwards through known history repeats the recorded durations and input.
// A sim that does not repeat itself cannot go back, and the error names the system.
func (t *Timeline) Step(ctx context.Context, unit Unit, n int) error {
	defer t.debugger.Stops.Moved()
	if n < 0 {
		return t.history.Back(ctx, unit, -n)
	}
	return t.history.Forward(ctx, unit, n, history.Stepping, nil)
}

// Goto goes to the end of a frame, past or future. It passes over stops.
func (t *Timeline) Goto(ctx context.Context, frame int) error {
	return t.Seek(ctx, inspect.Position{Frame: frame, Turn: replay.EndOfFrame})
}

// Seek goes to a position, past or future. A turn beyond the frame's last means its end.
func (t *Timeline) Seek(ctx context.Context, p inspect.Position) error {
	defer t.debugger.Stops.Moved()
	return t.history.Seek(ctx, p)
}

// Edit changes the world or the schedule, and returns the entity concerned, if
// any. In the past it drops the known future. After an error, nothing has changed.
func (t *Timeline) Edit(ctx context.Context, edit inspect.Edit) (ecs.Entity, error) {
	return t.history.Edit(ctx, edit)
}

// Fork drops the known future, so that the next frame takes new input.
func (t *Timeline) Fork(ctx context.Context) error { return t.history.Fork(ctx) }

// Undo takes back the latest Edit or Fork: it goes to where that was made, and
// brings back the future that was known before.
func (t *Timeline) Undo(ctx context.Context) error { return t.history.Undo(ctx) }
