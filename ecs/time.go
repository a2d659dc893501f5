package ecs

import (
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/core"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/storage"
)

// Time is the resource that holds the sim's clock, in seconds. Inside the fixed
// schedules, Delta and Elapsed count fixed steps. They are zero in Startup.
type Time struct {
	// Delta is the duration of this frame, cut to [Config.MaxDelta] and multiplied by Scale.
	Delta float64
	// Elapsed is the sum of all deltas, this one included.
	Elapsed float64
	// FrameCount is this frame's number, from 1.
	FrameCount int
	// FixedDelta is the duration of a fixed step.
	FixedDelta float64
	// FixedTick counts the fixed steps that have begun.
	FixedTick int
	// FixedAlpha is the part of a step, from 0 to 1, that this frame's steps leave over.
	FixedAlpha float64
	// Scale is how fast time runs: 1 normally, 0.5 for slow motion and 0 to pause. It is the
	// only field to write, and counts from the next frame on. Delta, Elapsed and the number of
	// fixed steps follow it; FixedDelta does not. Below 0 it counts as 0, and above 1000 as 1000.
	Scale float64
	// UnscaledDelta is Delta before it is multiplied by Scale.
	UnscaledDelta float64
}

// Defaults gives time its usual speed.
func (Time) Defaults() Time { return Time{Scale: 1} }

// follow sets the resource from the world's clock.
func (t *Time) follow(w *core.World) {
	clock := w.Clock()
	delta, elapsed := w.ScheduleTime()
	*t = Time{
		Delta:         delta.Seconds(),
		Elapsed:       elapsed.Seconds(),
		FrameCount:    w.Position().Frame,
		FixedDelta:    clock.Step.Seconds(),
		FixedTick:     clock.Total,
		FixedAlpha:    float64(clock.Left) / float64(clock.Step),
		Scale:         t.Scale,
		UnscaledDelta: clock.Unscaled.Seconds(),
	}
}

func timeScaleOf(w *core.World) float64 {
	return (*Time)(w.Resource(w.Types().Exact(storage.Resource, "Time")).At(0)).Scale
}
