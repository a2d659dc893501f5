package sims_test

import (
	"math"
	"runtime"
	"testing"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/sims"
	"github.com/ecs-sandbox/ecs-sandbox/sims/boids"
)

// BenchmarkRatioSpeedOfTwoCores runs the same frame again and again, on one core
// and on two by turns, and counts the best time of each.
func BenchmarkRatioSpeedOfTwoCores(b *testing.B) {
	b.Run("10,000 boids", func(b *testing.B) {
		if runtime.NumCPU() < 2 {
			b.Skip("this machine has one core")
		}
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
		r := start(b, boids.Sim, 0, sims.Params{"count": 10_000})
		r.frames(60)
		flying := r.view.Snapshot(nil)
		best, hashes := [2]time.Duration{math.MaxInt64, math.MaxInt64}, [2]string{}
		for b.Loop() {
			for i := range best {
				runtime.GOMAXPROCS(1 + i)
				if err := inspect.Drive(r.app).Restore(flying); err != nil {
					b.Fatal(err)
				}
				began := time.Now()
				r.frames(1)
				best[i], hashes[i] = min(best[i], time.Since(began)), r.view.Hash()
			}
			if hashes[0] != hashes[1] {
				b.Fatalf("the hash is %s on one core, and %s on two", hashes[0], hashes[1])
			}
		}
		b.ReportMetric(float64(best[1]), "ns/op")
		b.ReportMetric(float64(best[0])/float64(best[1]), "ratio")
		b.ReportMetric(1.5, "at-least")
	})
}
