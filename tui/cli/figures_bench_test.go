package cli

import (
	"os"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/sims"
	"github.com/ecs-sandbox/ecs-sandbox/sims/ecosystem"
	"github.com/ecs-sandbox/ecs-sandbox/sims/playground"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/ptytest"
)

// BenchmarkRatioSamplingOneValue sets `sample`, with a row for every frame, beside `run`.
func BenchmarkRatioSamplingOneValue(b *testing.B) {
	cores := runtime.GOMAXPROCS(0)
	compareCalls(b, 1.25,
		timedCall{"sample playground Player.Transform.position.x --frames 3000", cores},
		timedCall{"run playground --frames 3000", cores})
}

func BenchmarkRatioSweepOnTwoCores(b *testing.B) {
	if runtime.NumCPU() < 2 {
		b.Skip("this machine has one core")
	}
	// A run of some hundred frames is over before the computer has woken its second core.
	const line = "sample ecosystem count(Sheep) --frames 6000 --every 10 --sweep wolves=2,4 --seeds 4"
	compareCalls(b, 0.6, timedCall{line, 2}, timedCall{line, 1})
}

type timedCall struct {
	line  string
	cores int
}

// compareCalls makes two calls by turns, and counts the best time of each.
func compareCalls(b *testing.B, atMost float64, ours, baseline timedCall) {
	null, err := os.OpenFile(os.DevNull, os.O_WRONLY, 0)
	if err != nil {
		b.Fatal(err)
	}
	defer null.Close()
	for _, variable := range ptytest.CleanEnv(b) {
		name, value, _ := strings.Cut(variable, "=")
		b.Setenv(name, value)
	}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	p := &program{sims: []sims.Sim{playground.Sim, ecosystem.Sim}, streams: newStreams(null, null)}
	best := [2]time.Duration{time.Hour, time.Hour}
	for b.Loop() {
		for i, call := range []timedCall{ours, baseline} {
			runtime.GOMAXPROCS(call.cores)
			root := p.rootCommand()
			root.SetArgs(words(call.line))
			start := time.Now()
			if err := root.ExecuteContext(b.Context()); err != nil {
				b.Fatal(err)
			}
			best[i] = min(best[i], time.Since(start))
		}
	}
	b.ReportMetric(float64(best[0])/float64(best[1]), "ratio")
	b.ReportMetric(atMost, "at-most")
}

func BenchmarkRatioProfiling(b *testing.B) {
	cores := runtime.GOMAXPROCS(0)
	compareCalls(b, 1.25, timedCall{"profile playground --frames 3000", cores}, timedCall{"run playground --frames 3000", cores})
}
