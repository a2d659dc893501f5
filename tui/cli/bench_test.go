package cli

import (
	"os"
	"testing"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/sims"
	"github.com/ecs-sandbox/ecs-sandbox/sims/launch"
	"github.com/ecs-sandbox/ecs-sandbox/sims/playground"
	"github.com/ecs-sandbox/ecs-sandbox/sims/swarm"
)

// BenchmarkRatioHeadlessRun sets `run` beside a bare App, by the best time of each.
func BenchmarkRatioHeadlessRun(b *testing.B) {
	const frames = 1000
	null, err := os.OpenFile(os.DevNull, os.O_WRONLY, 0)
	if err != nil {
		b.Fatal(err)
	}
	defer null.Close()
	p := &program{streams: newStreams(null, null)}
	launcher := launch.Launcher{Sims: []sims.Sim{playground.Sim, swarm.Sim}}
	for _, name := range launcher.Names() {
		b.Run(name, func(b *testing.B) {
			run, err := launcher.Load(launch.Spec{Sim: name})
			if err != nil {
				b.Fatal(err)
			}
			best := func(so time.Duration, work func() error) time.Duration {
				start := time.Now()
				if err := work(); err != nil {
					b.Fatal(err)
				}
				return min(so, time.Since(start))
			}
			ours, bare := time.Hour, time.Hour
			for b.Loop() {
				ours = best(ours, func() error { return p.runFrames(b.Context(), run, frames, &result{}) })
				bare = best(bare, func() error {
					app, err := run.Build()
					for i := 0; err == nil && i < frames; i++ {
						err = app.Update(time.Second / 60)
					}
					return err
				})
			}
			b.ReportMetric(float64(ours)/float64(bare), "ratio")
			b.ReportMetric(1.35, "at-most")
		})
	}
}
