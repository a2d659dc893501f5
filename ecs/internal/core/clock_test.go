package core_test

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/core"
)

func TestTheClockAccountsForAllTime(t *testing.T) {
	forSeeds(t, 20, func(t *testing.T, dice *rand.Rand) {
		fixed, maxDelta, maxSteps := time.Duration(1+dice.IntN(30))*time.Millisecond, 100*time.Millisecond, 1+dice.IntN(6)
		app := ecs.NewApp(ecs.Config{FixedStep: fixed, MaxDelta: maxDelta, MaxFixedSteps: maxSteps})
		var want struct {
			elapsed, waiting, clamped, dropped time.Duration
			steps                              int
		}
		for frame := range 200 {
			duration := time.Duration(dice.IntN(150)) * time.Millisecond
			must(t, app.Update(duration))

			delta := min(duration, maxDelta)
			want.clamped += duration - delta
			want.elapsed += delta
			want.waiting += delta
			for steps := 0; want.waiting >= fixed && steps < maxSteps; steps++ {
				want.waiting -= fixed
				want.steps++
			}
			if want.waiting >= fixed {
				want.dropped, want.waiting = want.dropped+want.waiting, 0
			}

			got, clock := want, engineOf(app).World().Clock()
			got.elapsed, got.waiting, got.steps = clock.Elapsed.Duration(), clock.Accumulator.Duration(), clock.Total
			got.clamped, got.dropped = clock.Clamped.Duration(), clock.Dropped.Duration()
			if got != want {
				t.Fatalf("frame %d: got %+v, want %+v", frame, got, want)
			}
		}
	})
}

func TestTheFramesOfCommonRatesAddUpToASecond(t *testing.T) {
	for _, rate := range []core.Span{24, 30, 60, 120, 144, 240} {
		if sum := rate * core.SpanOf(time.Second/time.Duration(rate)); sum.Seconds() != 1 {
			t.Errorf("%d frames take %v seconds", rate, sum.Seconds())
		}
	}
}
