package ecs_test

import (
	"math"
	"testing"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
)

func TestASetsNameStandsForItsMembers(t *testing.T) {
	r := newRig(t)
	r.AddSystem(r.says("draw"), ecs.RunAfter("ai"))
	ai := r.AddSet(ecs.Update, "ai", ecs.RunAfter("input"))
	ai.AddSystem(r.says("act"), ecs.RunAfter("ai"))
	ai.AddSystem(r.says("think"))
	r.AddSystem(r.says("input"), ecs.Named("input"))
	r.AddSet(ecs.Update, "input").AddSystem(r.says("a set of the same name"))
	r.frames(1)
	r.noted("input", "think", "act", "draw", "a set of the same name")
	same(t, len(r.warnings), 0)
}

func TestAChainIsADeclaredOrder(t *testing.T) {
	r := newRig(t)
	chain := r.AddSet(ecs.Update, "chain", ecs.Chain())
	chain.AddSystem(r.says("a"), ecs.Named("twin"))
	chain.AddSystem(r.says("b"), ecs.Named("twin"))
	r.frames(1)
	second, _ := r.view().System("twin#2")
	same(t, second.Follows, []string{"twin"})
	same(t, second.Set, "chain")
	_, err := inspect.Drive(r.App).Apply(inspect.Edit{Op: inspect.MoveBefore, System: "twin#2", Other: "twin"})
	mentions(t, err, "twin#2 is declared to run after twin")

	r = newRig(t)
	r.AddSystem(beep, ecs.Chain())
	mentions(t, r.Update(step), "Pass Chain to AddSet")
}

func TestASkippedSystemSaysWhichConditionWasFalse(t *testing.T) {
	r := newRig(t)
	ecs.Resource[Tank](r.World()).Litres = 1
	r.AddSet(ecs.Update, "engine", ecs.Every(2*step)).AddSystem(func(tank ecs.ResMut[Tank]) { tank.Get().Litres-- }, ecs.RunIf(hasFuel))
	for _, want := range []string{"every(0.0333333)", "", "every(0.0333333)", "hasFuel"} {
		r.frames(1)
		same(t, r.view().Snapshot(nil).Systems()[0].SkippedBy, want)
	}
}

func TestEveryFollowsTheTimeOfItsSchedule(t *testing.T) {
	r := newRig(t)
	var frames, steps int
	r.AddStartupSystem(r.says("startup"), ecs.Every(time.Millisecond))
	r.AddSystem(func() { frames++ }, ecs.Every(100*time.Millisecond))
	r.AddSystemToSchedule(ecs.FixedUpdate, func() { steps++ }, ecs.Every(100*time.Millisecond))
	for range 1000 {
		r.run(7*ms, 33*ms)
	}
	same(t, []int{frames, steps}, []int{400, 400})
	r.noted()

	r = newRig(t)
	r.AddSystem(beep, ecs.Every(0))
	r.AddSystem(beep, ecs.Every(math.MaxInt64))
	mentions(t, r.Update(step), "above 0", "at most 1000000000 seconds")
}

func TestEveryTakesAPeriodOfSeveralDays(t *testing.T) {
	const day = 24 * time.Hour
	r := newRigWith(t, ecs.Config{MaxDelta: day})
	r.AddSystem(func(time ecs.Res[ecs.Time]) { r.note(time.Get().FrameCount) }, ecs.Every(2*day))
	r.run(day, day, day, day)
	r.noted("2", "4")
}

func TestTimeScaleCountsFromTheNextFrame(t *testing.T) {
	r := newRigWith(t, ecs.Config{FixedStep: 10 * ms})
	scales := []float64{0.5, 0, -3, 2, 1}
	r.AddSystemToSchedule(ecs.First, func(time ecs.ResMut[ecs.Time]) { time.Get().Scale = scales[time.Get().FrameCount-1] })
	r.AddSystem(func(time ecs.Res[ecs.Time]) {
		now := time.Get()
		r.note(now.Delta, now.UnscaledDelta, now.Elapsed, now.FixedTick, now.FixedDelta)
	})
	r.run(20*ms, 20*ms, 20*ms, 20*ms, time.Second)
	r.noted("0.02 0.02 0.02 2 0.01", "0.01 0.02 0.03 3 0.01", "0 0.02 0.03 3 0.01", "0 0.02 0.03 3 0.01", "0.5 0.25 0.53 11 0.01")
}

func TestTimer(t *testing.T) {
	due := func(timer *ecs.Timer, ticks int) (at []int) {
		for i := 1; i <= ticks; i++ {
			if timer.Tick(1.0 / 60) {
				at = append(at, i)
			}
		}
		return at
	}
	once := ecs.Timer{Duration: 0.1}
	same(t, due(&once, 20), []int{6})
	once.Reset()
	same(t, due(&once, 20), []int{6})
	same(t, due(&ecs.Timer{Duration: 0.025, Repeat: true}, 7), []int{2, 3, 5, 6})
	same(t, len(due(&ecs.Timer{Duration: 0.1, Repeat: true}, 60_000)), 10_000)
}
