package inspect

import (
	"context"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/core"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
)

// An App runs an ecs.App one system at a time.
type App core.App

// Drive returns the controls of an ecs.App.
func Drive(app *ecs.App) *App { return (*App)(app) }

func (a *App) core() *core.App { return (*core.App)(a) }

// World returns the view of the running world.
func (a *App) World() *World { return (*World)(a.core().World()) }

// Observe sets who is told of each [trace.Note]. Nil tells nobody.
func (a *App) Observe(observer func(trace.Note)) { a.core().Listen(observer, true) }

// EarlyNotes returns the notes of setting up that are waiting for [App.Start].
func (a *App) EarlyNotes() []trace.Note { return a.core().EarlyNotes() }

// Start puts the systems in order, and leaves the world before Startup's first
// system. It returns what is wrong with the App's set-up. Async systems get ctx.
func (a *App) Start(ctx context.Context) error {
	a.core().SetContext(ctx)
	return a.core().Start()
}

// A Frame is what comes in from outside when a frame begins.
type Frame struct {
	Duration time.Duration
	Input    []ecs.InputEvent
}

// Step gives the next system its turn. At the end of a frame it first begins a new one
// with next, which it otherwise ignores. The App must have started.
func (a *App) Step(next Frame) {
	if a.World().FrameEnded() {
		(*ecs.App)(a).SendInput(next.Input...)
	}
	a.core().Step(next.Duration)
}

// Running returns the label of the system or observer that is running, or "". It is the only
// method that another goroutine may call.
func (a *App) Running() string { return a.core().RunningLabel() }

// OnRunning sets who is told whenever [App.Running] changes.
func (a *App) OnRunning(report func(label string)) { a.core().OnRunning(report) }

// OnActor sets who is told when an observer takes over within a turn or an edit. report gets the
// observer's label when it runs or its commands apply, and then "" for the system again.
// report may look at the world: the actor of its previous call has made all changes since then.
func (a *App) OnActor(report func(observer string)) { a.core().OnActor(report) }

// Opaque reports whether a system may keep state outside the world, as closures
// and scripts can. A [World.Snapshot] lacks such state; see [App.Keyframe].
func (a *App) Opaque() bool { return a.core().Opaque() }

// Restore puts the world back, or forward, to one of its own snapshots. A keyframe
// restores a script's own state too. That can fail, and the App must then be given up.
func (a *App) Restore(snapshot *World) error { return a.core().Restore(snapshot.core()) }

// A CycleError is what [App.Start] returns for constraints that no order can meet.
type CycleError = core.CycleError

// Keyframe is [World.Snapshot] for a snapshot that is to be restored. It also holds what
// a script keeps outside the world, with its classes, closures and shared objects. That
// costs more, so take one now and then. No system may be running.
func (a *App) Keyframe(previous *World) *World { return (*World)(a.core().Keyframe(previous.core())) }

// CanRestore reports whether the App can go on from a snapshot just as it did when that
// was taken. An App that is [App.Opaque] needs a keyframe, and not every one will do.
func (a *App) CanRestore(snapshot *World) bool { return a.core().CanRestore(snapshot.core()) }

// WhyNotRestorable says what keeps an App from going on from a keyframe, as in "the variable
// path (main.ts:4) holds a generator". It is "" if nothing does, and for any other world.
func (w *World) WhyNotRestorable() string {
	if obstacle := w.core().Obstacle(); obstacle != nil {
		return obstacle.Error()
	}
	return ""
}

// A Runtime runs a script.
type Runtime = core.Runtime

// A RuntimeState is all that a runtime keeps outside the world, at one moment.
type RuntimeState = core.RuntimeState

// A Handover moves that state to new code.
type Handover = core.Handover

// AddRuntime lets keyframes restore the host's systems, and a reload keep their state.
func (h *Host) AddRuntime(runtime Runtime) { h.core().AddRuntime(runtime) }
