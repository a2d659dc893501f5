package launch

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/debugger"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/recording"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/sims"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script"
)

// A Run is a loaded sim with its parameters and settings. Any goroutine may use it.
type Run struct {
	Spec Spec
	// Sim's Config has the flags and the settings file folded in.
	Sim    sims.Sim
	Params sims.Params
	// Digest sums up the source of a script. It is empty for a built-in sim.
	Digest string
	// Recording is the one being replayed, or nil.
	Recording *recording.Recording

	launcher Launcher
	// settings are the parameters that the spec or the recording gives, and misfits says why some do not apply.
	settings, misfits []string
	// source is what a recording calls the sim: its name, or an absolute path.
	source string
	// entry is the path within Sim.Files of what was opened. It is empty for a Go sim.
	entry string
	// embedded is set if the script came out of a shared file.
	embedded bool
	// watched is nil unless saving the sim's files should reload it.
	watched *script.Project
	// keeper is nil for a run that is not to be kept.
	keeper *keeper
}

// Build returns a fresh App. A sim that panics while it is built does not load.
func (r *Run) Build() (app *ecs.App, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			app, err = nil, fmt.Errorf("the Build function of %s panicked: %v", r.Sim.Name, cause)
		}
	}()
	app, err = r.Sim.New(ecs.Config{}, r.Params)
	if err == nil {
		inspect.Drive(app).OnRunning(r.launcher.OnRunning)
		r.warnOfMisfits(app)
	}
	return app, err
}

// Frame returns what the spec gives a frame, counted from 1: its duration, which
// is one fixed step unless there are Durations, and the events of its Keys.
func (r *Run) Frame(frame int) inspect.Frame {
	duration := cmp.Or(r.Sim.Config.FixedStep, time.Second/60)
	if cycle := r.Spec.Durations; len(cycle) > 0 {
		duration = cycle[(frame-1)%len(cycle)]
	}
	return inspect.Frame{Duration: duration, Input: r.Spec.Keys.Events(frame)}
}

// Options returns the options of a timeline that runs the sim. The caller can change them before [Run.Open].
func (r *Run) Options() debugger.Options {
	return debugger.Options{
		Build: r.Build, Frames: r.Frame, Budget: r.launcher.HistoryBytes,
		Origin: r.Origin(), Recording: r.Recording,
	}
}

// Origin returns what a recording needs to build the sim again.
func (r *Run) Origin() recording.Origin {
	origin := recording.Origin{Sim: r.source, Digest: r.Digest, Params: r.Params, Config: r.Sim.Config}
	if r.entry != "" {
		origin.Files, origin.Entry, origin.Embedded = r.Sim.Files, r.entry, r.embedded
	}
	return origin
}

// Open returns a timeline that stands before Startup, and begins to keep the run,
// and to record it if the spec asks for that. Close it afterwards.
func (r *Run) Open(ctx context.Context, options debugger.Options) (*debugger.Timeline, error) {
	timeline, err := debugger.Open(ctx, options)
	if err == nil && r.Spec.Record != "" {
		err = timeline.Recorder.Start(ctx, r.Spec.Record)
	}
	if err != nil {
		return nil, err
	}
	if r.keeper != nil {
		r.keeper.start(timeline)
	}
	return timeline, nil
}

// Reopen loads the sim again from its files, with the same spec. After an error, r is as good as before.
func (r *Run) Reopen() (*Run, error) {
	spec := r.Spec
	spec.forEarlierCode = true
	next, err := r.launcher.Load(spec)
	if err != nil {
		return nil, err
	}
	next.keeper = r.keeper
	return next, nil
}

// Vary returns the same sim with more parameters set and, unless seed is nil, another seed. It compiles nothing again.
func (r *Run) Vary(set []string, seed *uint64) (*Run, error) {
	varied, spec := *r, r.Spec
	spec.Set, spec.Seed = slices.Concat(spec.Set, set), cmp.Or(seed, spec.Seed)
	if err := r.launcher.configure(&varied, spec); err != nil {
		return nil, err
	}
	if r.Recording != nil {
		varied.takeRecording(r.Recording)
	}
	return &varied, nil
}

// ComesFrom reports whether a path leads to the script, the scene or the recording that was opened.
func (r *Run) ComesFrom(path string) bool {
	return sameFile(path, r.Spec.Recording) || r.watched != nil && sameFile(path, r.source)
}

// Watch returns a channel that receives whenever the sim's files have been saved,
// until ctx ends. It is nil for a built-in sim.
func (r *Run) Watch(ctx context.Context) <-chan struct{} {
	if r.watched == nil {
		return nil
	}
	return r.watched.Watch(ctx)
}

// ScriptOnDisk returns the folder of a script that a save would reload, and the path in there of its first file.
// Both are "" for any other sim.
func (r *Run) ScriptOnDisk() (folder, entry string) {
	if r.watched == nil {
		return "", ""
	}
	return r.watched.Folder(), r.watched.Script
}
