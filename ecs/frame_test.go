package ecs_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
)

const ms = time.Millisecond

func TestSchedulesRunInOrder(t *testing.T) {
	r := newRig(t)
	for schedule := ecs.Last; ; schedule-- {
		r.AddSystemToSchedule(schedule, r.says(schedule.String()))
		if schedule == ecs.Startup {
			break
		}
	}
	fixed := []string{"FixedPreUpdate", "FixedUpdate", "FixedPostUpdate"}
	rest := []string{"PreUpdate", "Update", "PostUpdate", "Last"}
	r.run(2 * step)
	r.noted(slices.Concat([]string{"Startup", "First"}, fixed, fixed, rest)...)
	r.run(ms)
	r.noted(slices.Concat([]string{"First"}, rest)...)
}

func TestFixedStepsOfEachFrame(t *testing.T) {
	for name, c := range map[string]struct {
		config    ecs.Config
		durations []time.Duration
		steps     []int
	}{
		"none, one, several":     {durations: []time.Duration{10 * ms, 10 * ms, 50 * ms}, steps: []int{0, 1, 3}},
		"multiples of the step":  {durations: []time.Duration{2 * step, 3 * step, 7 * step}, steps: []int{2, 3, 7}},
		"the cap drops the rest": {durations: []time.Duration{211 * ms, 3 * ms, 3 * ms, 10 * ms}, steps: []int{8, 0, 0, 0}},
		"less than a step stays": {durations: []time.Duration{145 * ms, 6 * ms}, steps: []int{8, 1}},
		"no time":                {durations: []time.Duration{0, -time.Second, step}, steps: []int{0, 0, 1}},
		"another cap":            {ecs.Config{MaxFixedSteps: 2}, []time.Duration{100 * ms, ms}, []int{2, 0}},
		"another step":           {ecs.Config{FixedStep: 100 * ms}, []time.Duration{250 * ms, 50 * ms}, []int{2, 1}},
		"another clamp":          {ecs.Config{MaxDelta: 50 * ms}, []time.Duration{time.Hour}, []int{3}},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRigWith(t, c.config)
			var steps []int
			r.AddSystemToSchedule(ecs.First, func() { steps = append(steps, 0) })
			r.AddSystemToSchedule(ecs.FixedUpdate, func() { steps[len(steps)-1]++ })
			r.run(c.durations...)
			same(t, steps, c.steps)
		})
	}
}

func TestTimeNeverDrifts(t *testing.T) {
	for _, rate := range []int{30, 60, 120, 144} {
		r := newRig(t)
		for frame := 1; frame <= 20_000; frame++ {
			r.run(time.Second / time.Duration(rate))
			if got, want := ecs.Resource[ecs.Time](r.World()).FixedTick, frame*60/rate; got != want {
				t.Fatalf("at %d Hz, frame %d has had %d steps, not %d", rate, frame, got, want)
			}
		}
	}
}

func TestLostTimeIsCounted(t *testing.T) {
	r := newRigWith(t, ecs.Config{FixedStep: 10 * ms})
	r.run(time.Second)
	clock := r.view().Clock()
	same(t, []time.Duration{clock.Delta, clock.Clamped, clock.Dropped, clock.Accumulator}, []time.Duration{250 * ms, 750 * ms, 170 * ms, 0})
}

func TestTimeInEachSchedule(t *testing.T) {
	r := newRigWith(t, ecs.Config{FixedStep: 20 * ms})
	for _, schedule := range []ecs.Schedule{ecs.Startup, ecs.FixedUpdate, ecs.Update} {
		r.AddSystemToSchedule(schedule, func(time ecs.Res[ecs.Time]) { r.note(schedule, time.Get()) })
	}
	r.run(50*ms, 15*ms)
	r.noted(
		"Startup {0 0 0 0 0 0 1 0}",
		"FixedUpdate {0.02 0.02 1 0.02 1 0.5 1 0.05}",
		"FixedUpdate {0.02 0.04 1 0.02 2 0.5 1 0.05}",
		"Update {0.05 0.05 1 0.02 2 0.5 1 0.05}",
		"FixedUpdate {0.02 0.06 2 0.02 3 0.25 1 0.015}",
		"Update {0.015 0.065 2 0.02 3 0.25 1 0.015}",
	)
}

func TestStoppingBetweenSystemsChangesNothing(t *testing.T) {
	build := func() *rig {
		r := newRig(t)
		r.AddSystemToSchedule(ecs.FixedUpdate, func(c ecs.Commands, rand ecs.ResMut[ecs.Rand], hits ecs.EventWriter[Damage]) {
			c.Spawn().Insert(Health{rand.Get().IntN(100)})
			hits.Send(Damage{1})
		})
		r.AddSystem(func(all ecs.Query1[ecs.Mut[Health]], hits ecs.EventReader[Damage]) {
			for _, row := range all.All() {
				row.Get().Points -= hits.Count()
			}
		})
		return r
	}
	whole, stepped := build(), build()
	driver := inspect.Drive(stepped.App)
	same(t, driver.Start(t.Context()), nil)
	for _, duration := range []time.Duration{40 * ms, ms, 211 * ms, step} {
		whole.run(duration)
		for driver.Step(inspect.Frame{Duration: duration}); !driver.World().FrameEnded(); {
			driver.World().Snapshot(nil).Hash()
			driver.Step(inspect.Frame{Duration: time.Hour})
		}
		same(t, stepped.view().Hash(), whole.view().Hash())
	}
}

func TestInputIsSeenByOneFrameAndOneStep(t *testing.T) {
	r := newRig(t)
	for _, schedule := range []ecs.Schedule{ecs.FixedUpdate, ecs.Update} {
		r.AddSystemToSchedule(schedule, func(input ecs.Res[ecs.Input]) {
			in := input.Get()
			_, scroll := in.ScrollDelta()
			r.note(schedule, in.IsKeyDown(ecs.KeyD), in.IsKeyPressed(ecs.KeyD), in.IsKeyReleased(ecs.KeyD), scroll)
		})
	}
	press, release := ecs.InputEvent{Kind: ecs.Press, Key: ecs.KeyD}, ecs.InputEvent{Kind: ecs.Release, Key: ecs.KeyD}
	r.SendInput(press, ecs.InputEvent{Kind: ecs.Scroll, Y: 2})
	r.run(ms, ms)
	r.noted("Update true true false 2", "Update true false false 0")
	r.SendInput(press) // a held key repeats
	r.run(2 * step)
	r.noted("FixedUpdate true true false 2", "FixedUpdate true false false 0", "Update true false false 0")
	r.SendInput(release)
	r.run(2 * step)
	r.noted("FixedUpdate false false true 0", "FixedUpdate false false false 0", "Update false false true 0")
	r.SendInput(press, release, ecs.InputEvent{Kind: ecs.Point, X: 3, Y: -4})
	r.run(step)
	r.noted("FixedUpdate false true true 0", "Update false true true 0")
	same(t, fmt.Sprint(ecs.Resource[ecs.Input](r.World()).MousePosition()), "3 -4")
}

func TestRandFollowsItsSeed(t *testing.T) {
	draw := func(seed uint64) (numbers []int) {
		rand := ecs.Resource[ecs.Rand](ecs.NewApp(ecs.Config{Seed: seed}).World())
		for range 4 {
			numbers = append(numbers, rand.IntN(1000))
		}
		return numbers
	}
	// The first outputs of SplitMix64 from zero, scaled: recordings rely on them.
	same(t, draw(0), []int{883, 431, 26, 970})
	if slices.Equal(draw(1), draw(0)) {
		t.Error("the seed makes no difference")
	}
	var rand ecs.Rand
	for range 1000 {
		if n := rand.Range(-2, 3); n < -2 || n >= 3 {
			t.Fatal(n, "is out of range")
		}
	}
	mentions(t, thrown(func() { rand.IntN(0) }), "at least 1")
}
