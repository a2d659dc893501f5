package check

import (
	"flag"
	"slices"
	"testing"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/replay"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/stages"
	"github.com/ecs-sandbox/ecs-sandbox/sims"
	"github.com/ecs-sandbox/ecs-sandbox/sims/dungeon"
	"github.com/ecs-sandbox/ecs-sandbox/sims/playground"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script"
	"github.com/ecs-sandbox/ecs-sandbox/testdata/epidemic"
)

// backwards runs the stages in their order, and the systems of each stage from last to first.
func backwards(schedules []stages.Schedule) (order []string) {
	for _, schedule := range schedules {
		for stage := 1; stage <= schedule.Stages; stage++ {
			for _, system := range slices.Backward(schedule.Stage(stage)) {
				order = append(order, system.Label)
			}
		}
	}
	return order
}

// raceStages compares a sim with itself in another order. Unlike a check, it does not give each system the same random numbers.
func raceStages(t *testing.T, sim sims.Sim, journal replay.Journal, arrange func([]stages.Schedule) []string) (d *difference, swaps int) {
	t.Helper()
	start := func() (*run, error) { return startRun(t.Context(), builderOf(sim), journal) }
	survey, err := start()
	if err == nil {
		err = survey.finish(len(journal.Frames), nil)
	}
	if err != nil {
		t.Fatal(err)
	}
	order := arrange(stages.Of(survey.world))
	track := &racetrack{{start: start}, {start: start}}
	d, err = track.run(race{orders: [2]arrangement{nil, func([]string) []string { return order }}, window: window{0, len(journal.Frames)}})
	if err != nil {
		t.Fatal(err)
	}
	return d, len(swapsBetween(survey.order, order))
}

// play starts each game, and then walks, shoots and builds.
func play(frames int) replay.Journal {
	return journalOf(frames, hold{"Enter", 2, 2}, hold{"Space", 4, 4}, hold{"KeyD", 10, 130}, hold{"KeyW", 20, 50}, hold{"Space", 25, 60},
		hold{"KeyJ", 70, 70}, hold{"Space", 90, 200}, hold{"KeyS", 140, 170}, hold{"KeyA", 180, 230})
}

func TestEachStageCanRunBackwards(t *testing.T) {
	platformer, err := script.Open("../../../testdata/platformer", script.Options{})
	if err != nil {
		t.Fatal(err)
	}
	for _, sim := range append(slices.Clone(goSims), dungeon.Sim, platformer.Sim, epidemic.Sim) {
		t.Run(sim.Name, func(t *testing.T) {
			t.Parallel()
			d, swaps := raceStages(t, sim, play(*stageFrames), backwards)
			if t.Logf("%d pairs swapped", swaps); d != nil {
				t.Errorf("in frame %d, %s %s, and backwards %s", d.at.frame, d.subject, d.one, d.other)
			}
		})
	}
}

var stageFrames = flag.Int("stage-frames", 240, "how many frames TestEachStageCanRunBackwards runs")

func TestSystemsOfDifferentStagesCannotRunBackwards(t *testing.T) {
	d, _ := raceStages(t, playground.Sim, play(60), func(schedules []stages.Schedule) []string {
		for i, schedule := range schedules {
			for _, system := range schedule.Systems {
				if schedule.InEveryFrame {
					system.Stage, schedules[i].Stages = 1, 1
				}
			}
		}
		return backwards(schedules)
	})
	if d == nil {
		t.Error("the race saw no difference, so it could not see a wrong stage either")
	}
}
