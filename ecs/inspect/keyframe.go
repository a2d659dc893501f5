package inspect

import (
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/core"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
)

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

// A RuntimeState is all that another language keeps outside the world, at one moment.
type RuntimeState = core.RuntimeState

// OnKeyframe lets keyframes restore the host's systems. save gets the Live data of every
// cell, and must save that too. Its error says why the state cannot be saved now.
func (h *Host) OnKeyframe(save func(cells []value.Live) (RuntimeState, error)) {
	h.core().AddRuntime(save)
}
