package ecs

import "github.com/ecs-sandbox/ecs-sandbox/ecs/internal/core"

// Time is the resource that holds the sim's clock, in seconds. Inside the fixed
// schedules, Delta and Elapsed are those of the fixed step. It is all zero in Startup.
type Time struct {
	// Delta is the duration of this frame, after the clamp.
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
}

func timeOf(w *core.World, inStep bool) Time {
	clock := w.Clock()
	delta, elapsed := clock.Delta, clock.Elapsed
	if inStep {
		delta, elapsed = clock.Step, core.Span(clock.Total)*clock.Step
	}
	return Time{
		Delta:      delta.Seconds(),
		Elapsed:    elapsed.Seconds(),
		FrameCount: w.Position().Frame,
		FixedDelta: clock.Step.Seconds(),
		FixedTick:  clock.Total,
		FixedAlpha: float64(clock.Left) / float64(clock.Step),
	}
}
