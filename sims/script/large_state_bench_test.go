package script_test

import (
	"math"
	"testing"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/check"
)

// BenchmarkRatioCheckOfGrowingState sets 6,000 frames beside 600.
func BenchmarkRatioCheckOfGrowingState(b *testing.B) {
	project := compile(b, patient, `const history: any[] = []; let first = 0;
		each([Res(Time)], (time) => { history.push({ f: time.frameCount, x: 1 }); if (time.frameCount == 3) first = 1; });`)
	best := [2]time.Duration{math.MaxInt64, math.MaxInt64}
	for b.Loop() {
		for i, frames := range []int{600, 6000} {
			options := check.Options{Build: func() (*ecs.App, error) { return project.Sim.New(ecs.Config{}, nil) }}
			options.Journal = travel(b, project).goTo(frames).Journal()
			began := time.Now()
			if _, err := check.Run(b.Context(), options); err != nil {
				b.Fatal(err)
			}
			best[i] = min(best[i], time.Since(began))
		}
	}
	b.ReportMetric(float64(best[1])/float64(best[0]), "ratio")
	b.ReportMetric(15, "at-most")
}

// BenchmarkRatioWhyOnOneItemOfALargeVariable sets the question beside going to its frame.
func BenchmarkRatioWhyOnOneItemOfALargeVariable(b *testing.B) {
	project := compile(b, patient, `const cells = Array.from({ length: 200_000 }, (_, i) => ({ i, h: 0 })), Count = defineResource({ v: 0 }); let k = 0;
		each([ResMut(Count)], (count) => { cells[k++].h++; count.get().v++; });`)
	var going, asking time.Duration
	for b.Loop() {
		began := time.Now()
		j := travel(b, project).goTo(600)
		arrived := time.Now()
		j.exec("why cells[3].h")
		going, asking = going+arrived.Sub(began), asking+time.Since(arrived)
	}
	b.ReportMetric(float64(going+asking)/float64(going), "ratio")
	b.ReportMetric(2, "at-most")
}
