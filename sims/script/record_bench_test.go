package script_test

import (
	"math"
	"path/filepath"
	"testing"
	"testing/fstest"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/debugger"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script"
)

// BenchmarkRatioRecordingGrowingState sets 6,000 frames beside 600, as `run --record` takes them.
func BenchmarkRatioRecordingGrowingState(b *testing.B) {
	const source = `
import { Res, ResMut, Time, addSystem, defineResource, defineSystem } from 'esengine';
const Path = defineResource({ trail: [] });
addSystem(defineSystem([ResMut(Path), Res(Time)], (path, time) => { path.get().trail.push({ x: time.frameCount, y: 1 }); }));`
	must := func(err error) {
		if err != nil {
			b.Fatal(err)
		}
	}
	project, err := script.OpenFS(fstest.MapFS{"main.ts": {Data: []byte(source)}}, "main.ts", patient)
	must(err)
	options := debugger.Options{Build: func() (*ecs.App, error) { return project.Sim.New(ecs.Config{}, nil) }, Budget: -1}
	path, best := filepath.Join(b.TempDir(), "run.esrec"), [2]time.Duration{math.MaxInt64, math.MaxInt64}
	for b.Loop() {
		for i, frames := range []int{600, 6000} {
			timeline, err := debugger.Open(b.Context(), options)
			must(err)
			must(timeline.Recorder.Start(b.Context(), path))
			began := time.Now()
			must(timeline.Goto(b.Context(), frames))
			must(timeline.Close())
			best[i] = min(best[i], time.Since(began))
		}
	}
	b.ReportMetric(float64(best[1])/float64(best[0]), "ratio")
	b.ReportMetric(15, "at-most")
}
