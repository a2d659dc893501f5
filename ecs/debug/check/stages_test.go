package check

import (
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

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
	for _, sim := range append(slices.Clone(goSims), dungeon.Sim, platformer.Sim, withCount(epidemic.Sim, *people)) {
		t.Run(sim.Name, func(t *testing.T) {
			t.Parallel()
			d, swaps := raceStages(t, sim, play(*stageFrames), backwards)
			if t.Logf("%d pairs swapped", swaps); d != nil {
				t.Errorf("in frame %d, %s %s, and backwards %s", d.at.frame, d.subject, d.one, d.other)
			}
		})
	}
}

var (
	stageFrames = flag.Int("stage-frames", 240, "how many frames TestEachStageCanRunBackwards runs")
	people      = flag.Float64("stage-people", 2000, "how many people its epidemic has")
)

// randomSystem returns the code of one that does not depend on the order of rows.
func randomSystem(t *rapid.T, name string) string {
	pick := func(from ...string) string { return rapid.SampledFrom(from).Draw(t, "word") }
	data, tag := pick("A", "B", "C"), pick("T", "U")
	filter := pick("", "", ".with(T)", ".without(T)", ".with(U)", ".without(U)", ".with(T).without(U)")
	forSome := func(command string) string {
		return fmt.Sprintf("[Query(%s)%s, Commands()], (q, c) => { for (const [e, d] of q) if (d.v %% 3 === %s) %s }", data, filter, pick("0", "1"), command)
	}
	return fmt.Sprintf("system('%s', %s)\n", name, pick(
		fmt.Sprintf("[Query(Mut(%s))%s], (q) => { for (const [, d] of q) d.v = (d.v * %s + 1) %% 1000 }", data, filter, pick("2", "5")),
		fmt.Sprintf("[Query(%s)%s, ResMut(%s)], (q, r) => { let sum = 2 * r.get().v; for (const [, d] of q) sum += d.v; r.get().v = sum %% 1000 }", data, filter, pick("R", "S")),
		forSome("c.entity(e).insert("+tag+")"),
		forSome("c.entity(e).remove("+tag+")"),
		forSome("c.entity(e).insert("+pick("A", "B", "C")+", { v: d.v + 1 })"),
		forSome("c.despawn(e)"),
		fmt.Sprintf("[Commands()], (c) => { c.spawn().insert(%s, { v: 4 }).insert(%s) }", data, tag),
	))
}

// The built-in sims declare most of their order, so these programs give the rule more to do.
func TestEachStageOfARandomProgramCanRunBackwards(t *testing.T) {
	const prelude = `
const [A, B, C] = ['A', 'B', 'C'].map((name) => defineComponent(name, { v: 0 })), T = defineTag('T'), U = defineTag('U')
const R = defineResource({ v: 0 }, 'R'), S = defineResource({ v: 0 }, 'S')
const put = (c, v, parts) => parts.reduce((e, part) => part === T || part === U ? e.insert(part) : e.insert(part, { v }), c.spawn())
`
	rapid.Check(t, func(r *rapid.T) {
		code := prelude + "start((c) => {\n"
		for v := range rapid.IntRange(1, 4).Draw(r, "entities") {
			parts := rapid.SliceOfNDistinct(rapid.SampledFrom([]string{"A", "B", "C", "T", "U"}), 1, 5, rapid.ID).Draw(r, "parts")
			code += fmt.Sprintf("put(c, %d, [%s])\n", v, strings.Join(parts, ", "))
		}
		code += "})\n"
		for i := range rapid.IntRange(2, 6).Draw(r, "systems") {
			code += randomSystem(r, fmt.Sprint("s", i))
		}
		if d, _ := raceStages(t, scriptSim(t, code), journalOf(4), backwards); d != nil {
			r.Fatalf("in frame %d, %s %s, and backwards %s:%s", d.at.frame, d.subject, d.one, d.other, code)
		}
	})
}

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
