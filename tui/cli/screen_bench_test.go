package cli

import (
	"os"
	"os/exec"
	"strconv"
	"testing"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/sims/script"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/ptytest"
)

// BenchmarkRatioPlayingOnTheScreen sets the processor time of the real program, while it plays the
// starter project in a terminal, beside that of `run` for as many frames.
func BenchmarkRatioPlayingOnTheScreen(b *testing.B) {
	const frames = 1200 // Both include the program's start, which would hide the rest in a short run.
	project := b.TempDir()
	if err := script.Scaffold(project); err != nil {
		b.Fatal(err)
	}
	var onScreen, headless time.Duration
	for b.Loop() {
		s := ptytest.Start(b, ptytest.Options{Width: 140, Height: 42, Patience: time.Minute}, "ecs-sandbox", project)
		s.WaitUntil("the last frame", func(screen string) bool { return frameOf(screen) >= frames })
		s.Send("p")
		played := frameOf(s.WaitFor("paused"))
		s.Send("q")
		s.Wait()
		onScreen += s.ProcessorTime()
		headless += meanHeadlessTime(b, project, played)
	}
	b.Logf("on the screen %v, headless %v", onScreen, headless)
	b.ReportMetric(float64(onScreen)/float64(headless), "ratio")
	b.ReportMetric(5, "at-most")
}

// meanHeadlessTime takes several runs, since the processor time of one this short varies by a third.
func meanHeadlessTime(b *testing.B, project string, frames int) time.Duration {
	const runs = 10
	var total time.Duration
	for range runs {
		run := exec.CommandContext(b.Context(), "ecs-sandbox", "run", project, "--frames", strconv.Itoa(frames))
		run.Env = append(os.Environ(), ptytest.CleanEnv(b)...)
		if output, err := run.CombinedOutput(); err != nil {
			b.Fatalf("%v\n%s", err, output)
		}
		total += run.ProcessState.UserTime() + run.ProcessState.SystemTime()
	}
	return total / runs
}
