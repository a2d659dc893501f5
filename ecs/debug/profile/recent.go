package profile

import (
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
)

// Recent returns the time that each system has lately taken in a frame, by its label. It needs no [Profiler].
// A system that skips most of its turns counts for little, and one in a fixed schedule for each step.
// One that does not run in every frame has the time of a run.
func Recent(w *inspect.World) map[string]time.Duration {
	stepsInFrame := float64(w.Clock().TotalSteps) / float64(max(1, w.Position().Frame))
	recent := map[string]time.Duration{}
	for _, s := range w.Systems() {
		runs := 1.0
		switch {
		case s.Disabled:
			runs = 0
		case s.Schedule.Fixed():
			runs = s.Engine().Stopwatch.Duty * stepsInFrame
		case s.IsInEveryFrame():
			runs = s.Engine().Stopwatch.Duty
		}
		recent[s.Label] = time.Duration(float64(s.Took()) * runs)
	}
	return recent
}
