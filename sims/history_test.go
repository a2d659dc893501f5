package sims_test

import (
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/debugger"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/history"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
	"github.com/ecs-sandbox/ecs-sandbox/sims"
	"github.com/ecs-sandbox/ecs-sandbox/sims/boids"
	"github.com/ecs-sandbox/ecs-sandbox/sims/playground"
	"github.com/ecs-sandbox/ecs-sandbox/sims/swarm"
)

// playedFrames gives each frame a seeded duration of up to longest, and now and then some input.
func playedFrames(longest time.Duration) func(int) inspect.Frame {
	keys := []ecs.Key{ecs.KeyW, ecs.KeyA, ecs.KeyS, ecs.KeyD, ecs.Space, ecs.MouseLeft}
	return func(frame int) inspect.Frame {
		random := rand.New(rand.NewPCG(uint64(frame), 9))
		next := inspect.Frame{Duration: step}
		if longest > step {
			next.Duration = time.Duration(random.Int64N(int64(longest)))
		}
		if kind := ecs.InputKind(random.IntN(24)); kind >= ecs.Press && kind <= ecs.Point {
			next.Input = []ecs.InputEvent{{Kind: kind, Key: keys[random.IntN(len(keys))], X: random.NormFloat64() * 200}}
		}
		return next
	}
}

func succeed(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func openTimeline(tb testing.TB, sim sims.Sim, params sims.Params, options debugger.Options) *debugger.Timeline {
	options.Build = func() (*ecs.App, error) { return sim.New(ecs.Config{}, params) }
	timeline, err := debugger.Open(tb.Context(), options)
	succeed(tb, err)
	succeed(tb, timeline.Goto(tb.Context(), 0))
	return timeline
}

// The hash covers the order of free ids, so ids handed out after a rewind are checked too.
func TestRandomWalksThroughEverySimMatchAStraightRun(t *testing.T) {
	for seed, entry := range gallery {
		t.Run(entry.sim.Name, func(t *testing.T) {
			t.Parallel()
			frames, random := playedFrames(4*step), rand.New(rand.NewPCG(uint64(seed), 1))
			timeline := openTimeline(t, entry.sim, entry.small, debugger.Options{Frames: frames, Budget: 400 << 10})
			seen, last := map[trace.Position][]string{}, 0
			for range 60 {
				if random.IntN(5) == 0 {
					succeed(t, timeline.Goto(t.Context(), random.IntN(200)))
				} else {
					succeed(t, timeline.Step(t.Context(), history.Unit(random.IntN(3)), random.IntN(11)-5))
				}
				w := timeline.World()
				seen[w.Position()], last = append(seen[w.Position()], w.Hash()), max(last, w.Position().Frame)
			}

			built, err := entry.sim.New(ecs.Config{}, entry.small)
			succeed(t, err)
			app := inspect.Drive(built)
			succeed(t, app.Start(t.Context()))
			for w := app.World(); w.Position().Frame <= last; app.Step(frames(w.Position().Frame + 1)) {
				if slices.ContainsFunc(seen[w.Position()], func(hash string) bool { return hash != w.Hash() }) {
					t.Fatalf("%s: the walk saw another world", w.Where())
				}
				delete(seen, w.Position())
			}
			if len(seen) > 0 {
				t.Fatalf("a straight run never passes %v", seen)
			}
		})
	}
}

func timed(work func()) time.Duration {
	began := time.Now()
	work()
	return time.Since(began)
}

// bareFrames returns a function that runs the next frames of a sim, with no timeline at all.
func bareFrames(b *testing.B, sim sims.Sim, params sims.Params) func(n int) {
	app, err := sim.New(ecs.Config{}, params)
	succeed(b, err)
	driver, frames := inspect.Drive(app), playedFrames(step)
	succeed(b, driver.Start(b.Context()))
	w, done := driver.World(), 0
	return func(n int) {
		for range n {
			done++
			for next := frames(done); w.Position().Frame < done || !w.FrameEnded(); {
				driver.Step(next)
			}
		}
	}
}

func BenchmarkRatioHistoryOn(b *testing.B) {
	bench := func(name string, sim sims.Sim, params sims.Params, frames int) {
		b.Run(name, func(b *testing.B) {
			off, on := bareFrames(b, sim, params), openTimeline(b, sim, params, debugger.Options{Frames: playedFrames(step)})
			// Both run the same frames by turns, each lot long enough to hold a keyframe.
			var ratios []float64
			for b.Loop() {
				ratios = append(ratios, float64(timed(func() {
					_, err := on.Play(b.Context(), history.ByFrame, frames)
					succeed(b, err)
				}))/float64(timed(func() { off(frames) })))
			}
			slices.Sort(ratios)
			b.ReportMetric(ratios[len(ratios)/2], "ratio")
			b.ReportMetric(1.5, "at-most")
		})
	}
	bench("10,000 boids", boids.Sim, sims.Params{"count": 10_000}, 30)
	bench("100,000 specks", swarm.Sim, sims.Params{"count": 100_000}, 150)
	bench("playground", playground.Sim, nil, 300)
}

// BenchmarkRatioStepBack measures in frames of the bare sim, at random places in ten minutes of it.
func BenchmarkRatioStepBack(b *testing.B) {
	const tenMinutes, further = 36_000, 90
	frame := time.Duration(math.MaxInt64)
	for run, lot := bareFrames(b, playground.Sim, nil), 0; lot < 6; lot++ {
		frame = min(frame, timed(func() { run(tenMinutes / 6) })/(tenMinutes/6))
	}
	timeline := openTimeline(b, playground.Sim, nil, debugger.Options{Frames: playedFrames(step)})
	succeed(b, timeline.Goto(b.Context(), tenMinutes))
	random := rand.New(rand.NewPCG(1, 2))
	// Getting to a place is what a first step back from just after it has to do, and
	// the further steps cross two keyframes. The slowest of them counts for the place.
	var slowest []time.Duration
	for b.Loop() {
		took := timed(func() { succeed(b, timeline.Goto(b.Context(), further+random.IntN(tenMinutes-further))) })
		for range further {
			took = max(took, timed(func() { succeed(b, timeline.Step(b.Context(), history.ByFrame, -1)) }))
		}
		slowest = append(slowest, took)
	}
	// The median leaves out the places at which the machine was busy with something else.
	slices.Sort(slowest)
	median := slowest[len(slowest)/2]
	b.ReportMetric(float64(median), "ns/op")
	b.ReportMetric(float64(median)/float64(frame), "ratio")
	b.ReportMetric(200, "at-most")
}

// BenchmarkRatioMemoryOfAnHourToItsBudget measures the live heap, not history's own estimate.
func BenchmarkRatioMemoryOfAnHourToItsBudget(b *testing.B) {
	heap := func() float64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return float64(stats.HeapAlloc)
	}
	for b.Loop() {
		before := heap()
		timeline := openTimeline(b, playground.Sim, nil, debugger.Options{Frames: playedFrames(step)})
		succeed(b, timeline.Goto(b.Context(), 216_000))
		succeed(b, timeline.Goto(b.Context(), 1))
		used := heap() - before
		b.ReportMetric(used/(1<<20), "MiB")
		b.ReportMetric(float64(timeline.Overview().Memory)/(1<<20), "estimated-MiB")
		b.ReportMetric(used/float64(timeline.Overview().Budget), "ratio")
		b.ReportMetric(1, "at-most")
	}
}
