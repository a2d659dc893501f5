package script_test

import (
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script"
)

// A journey is a timeline of a script, which counts how often it has had to start from nothing.
type journey struct {
	*debug.Timeline
	t      testing.TB
	builds int
}

func travel(t testing.TB, project *script.Project) *journey {
	t.Helper()
	j := &journey{t: t}
	var err error
	j.Timeline, err = debug.Open(t.Context(), debug.Options{Build: func() (*ecs.App, error) {
		j.builds++
		return project.Sim.New(ecs.Config{}, nil)
	}})
	if err != nil {
		t.Fatal(err)
	}
	return j
}

func (j *journey) exec(lines ...string) *journey {
	j.t.Helper()
	for _, line := range lines {
		if _, err := j.Exec(j.t.Context(), line); err != nil {
			j.t.Fatalf("%s: %v", line, err)
		}
	}
	return j
}

func (j *journey) goTo(frame int) *journey {
	j.t.Helper()
	if err := j.Goto(j.t.Context(), frame); err != nil {
		j.t.Fatal(err)
	}
	return j
}

func (j *journey) setBonus() *journey {
	j.t.Helper()
	if _, err := j.Edit(j.t.Context(), inspect.Edit{Op: inspect.Set, Path: inspect.VariablePath("bonus"), Value: inspect.OfNumber(-1)}); err != nil {
		j.t.Fatal(err)
	}
	return j
}

// Whether the timeline restores a keyframe or falls back, an edit in the past must lead
// to the future of a run that has had the edit from the start.
func TestAnEditInThePastGivesTheFutureOfAFreshRun(t *testing.T) {
	const frames = 100
	for seed := 0; seed < len(habits); seed += 3 {
		random := rand.New(rand.NewPCG(uint64(seed), 1))
		source, obstacles := randomScript(random, seed)
		project, editAt := compile(t, patient, source), random.IntN(frames)
		subject := travel(t, project).goTo(frames).goTo(editAt).setBonus().goTo(frames)
		fresh := travel(t, project).goTo(editAt).setBonus().goTo(frames)
		if subject.World().Digest() != fresh.World().Digest() {
			t.Errorf("seed %d: the futures differ\n%s", seed, source)
		}
		if len(obstacles) == 0 && subject.builds > 1 {
			t.Errorf("seed %d: the script was run again from the start\n%s", seed, source)
		}
	}
}

// BenchmarkRatioScriptPast sets going to frame 3,000 and doing something more beside only going there.
func BenchmarkRatioScriptPast(b *testing.B) {
	const frames = 3000
	project, random := compile(b, patient, move), rand.New(rand.NewPCG(1, 2))
	rows := []struct {
		name   string
		atMost float64
		work   func(*journey)
	}{
		{"why_on_a_value_from_Startup", 1.3, func(j *journey) { j.exec("why Level.number") }},
		{"step_back_and_edit_and_step", 1.1, func(j *journey) { j.exec("back", "set First.Life.left = 5", "step") }},
		{"anywhere_in_the_past", 1.1, func(j *journey) { j.goTo(random.IntN(frames)) }},
	}
	for _, row := range rows {
		b.Run(row.name, func(b *testing.B) {
			ratio := math.Inf(1)
			for b.Loop() {
				began := time.Now()
				j := travel(b, project).goTo(frames)
				going := time.Since(began)
				row.work(j)
				ratio = min(ratio, float64(time.Since(began))/float64(going))
			}
			b.ReportMetric(ratio, "ratio")
			b.ReportMetric(row.atMost, "at-most")
		})
	}
}
