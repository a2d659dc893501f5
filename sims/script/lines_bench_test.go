package script_test

import (
	"math"
	"testing"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/history"
)

// sums is the worst case for hooks: short statements, and a call in each pass.
const sums = `let total = 0; const square = (x: number) => x * x;
	each([], () => { let sum = 0; for (let i = 0; i < 5000; i++) { const a = square(i); if (a % 3 === 0) sum += a; else sum -= i; } total += sum; });`

// BenchmarkRatioScriptHooks sets playing a script beside playing it as compiled without the hooks for a debugger.
func BenchmarkRatioScriptHooks(b *testing.B) {
	for _, row := range []struct{ name, source string }{{"rows", move}, {"the_worst_case", sums}} {
		b.Run(row.name, func(b *testing.B) {
			best := [2]time.Duration{math.MaxInt64, math.MaxInt64}
			runs := []*session{start(b, withoutHooks(b, row.source)), run(b, row.source)}
			for b.Loop() {
				for range 40 {
					for i, s := range runs {
						began := time.Now()
						s.frames(10)
						best[i] = min(best[i], time.Since(began))
					}
				}
			}
			b.ReportMetric(float64(best[1])/float64(best[0]), "ratio")
			if row.source != sums {
				b.ReportMetric(1.03, "at-most")
			}
		})
	}
}

// playPlatformer returns the platformer in its first level, and the time that a frame of it takes.
func playPlatformer(b *testing.B) (*journey, time.Duration) {
	const frames = 600
	j := travel(b, open(b, "../../testdata/platformer"))
	j.goTo(2).exec("press Enter", "step 10", "release Enter")
	began := time.Now()
	j.exec("goto 612")
	return j, time.Since(began) / frames
}

// BenchmarkRatioAStepByLine takes the mean of a thousand steps, which lead through several frames. It also reports the slowest.
func BenchmarkRatioAStepByLine(b *testing.B) {
	const steps = 1000
	for _, row := range []struct {
		name     string
		from, by int
	}{{"forwards", 612, 1}, {"forwards_in_the_past", 300, 1}, {"backwards", 300, -1}} {
		b.Run(row.name, func(b *testing.B) {
			var frames, all, slowest time.Duration
			for b.Loop() {
				j, frame := playPlatformer(b)
				j.goTo(row.from)
				for range steps {
					began := time.Now()
					if err := j.Step(b.Context(), history.ByLine, row.by); err != nil {
						b.Fatal(err)
					}
					took := time.Since(began)
					frames, all, slowest = frames+frame, all+took, max(slowest, took)
				}
			}
			b.ReportMetric(float64(all)/float64(frames), "ratio")
			b.ReportMetric(float64(slowest)*steps*float64(b.N)/float64(frames), "slowest")
			b.ReportMetric(30, "at-most")
		})
	}
}

func BenchmarkRatioContinueWithALineThatIsNeverReached(b *testing.B) {
	best := [2]time.Duration{math.MaxInt64, math.MaxInt64}
	for b.Loop() {
		for i, stop := range []string{"", "break line physics.ts:63"} {
			j, _ := playPlatformer(b)
			j.exec(stop)
			began := time.Now()
			j.exec("continue 1000")
			best[i] = min(best[i], time.Since(began))
			if j.Position().Frame != 1612 {
				b.Fatal("it stopped at", j.World().Where())
			}
		}
	}
	b.ReportMetric(float64(best[1])/float64(best[0]), "ratio")
	b.ReportMetric(3, "at-most")
}
