package check

import (
	"os"
	"testing"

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

// BenchmarkDefence puts a check of a game beside one run of it, with its notes but without history.
func BenchmarkDefence(b *testing.B) {
	sim, journal := defence(b), journalOf(b, DefaultFrames, "")
	b.Run("run", func(b *testing.B) {
		for b.Loop() {
			r, err := startRun(b.Context(), builderOf(sim), journal)
			if err == nil {
				err = r.finish(DefaultFrames, nil)
			}
			if err != nil {
				b.Fatal(err)
			}
		}
	})
	b.Run("check", func(b *testing.B) {
		for b.Loop() {
			b.ReportMetric(float64(len(mustRun(b, sim, journal).Findings)), "findings")
		}
	})
}
