package debugger

import (
	"testing"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/core"
	"github.com/ecs-sandbox/ecs-sandbox/sims/bounce"
)

func TestSearchingThePastLeavesTheTimesOfSystemsAlone(t *testing.T) {
	timeline, err := Open(t.Context(), Options{Build: func() (*ecs.App, error) { return bounce.Sim.New(ecs.Config{}, nil) }})
	if err != nil {
		t.Fatal(err)
	}
	exec := func(line string) core.Stopwatch {
		if _, err := timeline.Exec(t.Context(), line); err != nil {
			t.Fatal(err)
		}
		system, _ := timeline.World().System("propagateTransforms")
		return system.Engine().Stopwatch
	}
	before := exec("goto 200")
	exec("plot Time.elapsed")
	if err := timeline.Plots.FillAll(t.Context()); err != nil {
		t.Fatal(err)
	}
	if exec("writes Time.frameCount 150") != before {
		t.Error("the times are those of older frames")
	}
	if exec("step") == before {
		t.Error("a new frame is not timed")
	}
}
