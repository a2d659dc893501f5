package inspect

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/core"
)

// An App runs an ecs.App one system at a time.
type App core.App

// Drive returns the controls of an ecs.App.
func Drive(app *ecs.App) *App { return (*App)(app) }

func (a *App) core() *core.App { return (*core.App)(a) }

// World returns the view of the running world.
func (a *App) World() *World { return (*World)(a.core().World()) }

// Observe sets who is told of each [Note]. Nil tells nobody.
func (a *App) Observe(observer func(Note)) { a.core().Observe(observer, true) }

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

// Step gives the next system its turn. At the end of a frame it first begins the
// next, and only then does it look at next. The App must have started.
func (a *App) Step(next Frame) {
	if a.World().FrameEnded() {
		(*ecs.App)(a).SendInput(next.Input...)
	}
	a.core().Step(next.Duration)
}

// OnRunning has report called with the label of each system as it starts, and with ""
// as it ends. That lets another process name the system after a fatal error.
func (a *App) OnRunning(report func(label string)) { a.core().OnRunning(report) }

// Running returns the label of the system that is running, or "". It is the only
// method that another goroutine may call.
func (a *App) Running() string {
	if s := a.core().Running(); s != nil {
		return s.Label
	}
	return ""
}

// Opaque reports whether a system may keep state outside the world, as closures
// and scripts can. Restore cannot take such state back.
func (a *App) Opaque() bool {
	return slices.ContainsFunc(a.core().World().Order().Systems, func(s *core.System) bool { return s.Opaque })
}

// Restore puts the world back, or forward, to one of its own snapshots.
func (a *App) Restore(snapshot *World) error {
	if !a.core().World().Restore(snapshot.core()) {
		return errors.New("only a snapshot of the same App can be restored")
	}
	return nil
}
