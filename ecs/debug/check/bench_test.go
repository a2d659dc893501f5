package check

import (
	"math"
	"os"
	"testing"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/sims"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script"
)

func defence(t testing.TB) sims.Sim {
	t.Helper()
	project, err := script.OpenFS(os.DirFS("testdata"), "defence.ts", script.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return project.Sim
}

// BenchmarkRatioCheckOfAGame puts a check beside one plain run of the same frames.
func BenchmarkRatioCheckOfAGame(b *testing.B) {
	sim, journal := defence(b), journalOf(DefaultFrames)
	once := time.Duration(math.MaxInt64)
	for range 3 {
		began := time.Now()
		r, err := startRun(b.Context(), builderOf(sim), journal)
		if err == nil {
			err = r.finish(DefaultFrames, nil)
		}
		if err != nil {
			b.Fatal(err)
		}
		once = min(once, time.Since(began))
	}
	for b.Loop() {
		b.ReportMetric(float64(len(mustRun(b, sim, journal).Findings)), "findings")
	}
	b.ReportMetric(b.Elapsed().Seconds()/float64(b.N)/once.Seconds(), "ratio")
	b.ReportMetric(40, "at-most")
}
