package debugger_test

import (
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/debugger"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/history"
	"github.com/ecs-sandbox/ecs-sandbox/sims/playground"
)

// BenchmarkPlayingWith puts a frame of the playground beside the same with each tool in use.
func BenchmarkPlayingWith(b *testing.B) {
	for _, c := range []struct{ name, line string }{
		{"nothing", ""},
		{"breakpoint", "break setup"},
		{"watch", "watch Player.Speed.value"},
		{"condition", `break when count("Enemy") > 1000`},
		{"absentee", `watch entity("Boss").Health`},
		{"recording", "record " + filepath.Join(b.TempDir(), "run.esrec")},
	} {
		b.Run(c.name, func(b *testing.B) {
			s := sitWith(b, debugger.Options{Build: func() (*ecs.App, error) { return playground.Sim.New(ecs.Config{}, nil) }}, c.line)
			for b.Loop() {
				_, err := s.Play(b.Context(), history.ByFrame, 1)
				noError(b, err)
			}
			noError(b, s.Close())
		})
	}
}

// BenchmarkRatioPlayingWithAWatch plays two runs by turns, and takes the median so that a busy moment does not count.
func BenchmarkRatioPlayingWithAWatch(b *testing.B) {
	options := debugger.Options{Build: func() (*ecs.App, error) { return playground.Sim.New(ecs.Config{}, nil) }}
	plain, watched := sitWith(b, options), sitWith(b, options, "watch Player.Speed.value")
	play := func(s sitting) float64 {
		began := time.Now()
		_, err := s.Play(b.Context(), history.ByFrame, 300)
		noError(b, err)
		return time.Since(began).Seconds()
	}
	var ratios []float64
	for b.Loop() {
		ratios = append(ratios, play(watched)/play(plain))
	}
	slices.Sort(ratios)
	b.ReportMetric(ratios[len(ratios)/2], "ratio")
	b.ReportMetric(2, "at-most")
}
