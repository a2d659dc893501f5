package cli

import (
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/ptytest"
)

// earlierRelease has no hooks for lines in its scripts, and loads a highlighter for hundreds of languages.
const earlierRelease = "3d46808"

func BenchmarkRatioStartUp(b *testing.B) {
	const line = "run playground --frames 1"
	best := bestTimes(b, process{"ecs-sandbox", line}, process{buildCommit(b, earlierRelease), line})
	b.ReportMetric(best[0]/best[1], "ratio")
	b.ReportMetric(0.6, "at-most")
}

// BenchmarkRatioPlayingAScript takes away the time of one frame, so that a quicker start cannot hide slower frames.
func BenchmarkRatioPlayingAScript(b *testing.B) {
	earlier := buildCommit(b, earlierRelease)
	for _, row := range []struct{ name, script, frames string }{
		{"the_platformer", "testdata/platformer --keys Enter@3-12", "6000"},
		{"500_moving_entities", "testdata/script/drift.ts", "1000"},
	} {
		b.Run(row.name, func(b *testing.B) {
			long, short := "run "+row.script+" --frames "+row.frames, "run "+row.script+" --frames 1"
			best := bestTimes(b, process{"ecs-sandbox", long}, process{"ecs-sandbox", short}, process{earlier, long}, process{earlier, short})
			b.ReportMetric((best[0]-best[1])/(best[2]-best[3]), "ratio")
			b.ReportMetric(1.03, "at-most")
		})
	}
}

func BenchmarkRatioWhyOnAValueFromStartup(b *testing.B) {
	const going = "debug testdata/script/drift.ts -e 'goto 3000'"
	for _, row := range []struct{ name, path string }{{"of_a_built-in", "First.Velocity.linear.x"}, {"of_the_script's_own", "First.Life.full"}} {
		b.Run(row.name, func(b *testing.B) {
			best := bestTimes(b, process{"ecs-sandbox", going + " -e 'why " + row.path + "'"}, process{"ecs-sandbox", going})
			b.ReportMetric(best[0]/best[1], "ratio")
			b.ReportMetric(1.3, "at-most")
		})
	}
}

type process struct{ program, line string }

// bestTimes runs whole processes by turns, at the top of the checkout. It returns the best time of each, in seconds.
func bestTimes(b *testing.B, processes ...process) []float64 {
	const turns = 3 // One iteration of a slow row is all that a benchmark gets.
	environment := append(os.Environ(), ptytest.CleanEnv(b)...)
	best := slices.Repeat([]float64{math.Inf(1)}, len(processes))
	for b.Loop() {
		for turn := range turns * len(processes) {
			i := turn % len(processes)
			command := exec.Command(processes[i].program, words(processes[i].line)...)
			command.Env, command.Dir = environment, projectRoot
			start := time.Now()
			if err := command.Run(); err != nil {
				b.Fatal(processes[i].line, ": ", err)
			}
			best[i] = min(best[i], time.Since(start).Seconds())
		}
	}
	return best
}

func buildCommit(b *testing.B, commit string) (program string) {
	folder := b.TempDir()
	if err := exec.Command("git", "clone", "--shared", "--no-checkout", projectRoot, folder).Run(); err != nil {
		b.Skip("this needs git, and a clone of the project: ", err)
	}
	if err := exec.Command("git", "-C", folder, "checkout", commit).Run(); err != nil {
		b.Skip("this clone lacks commit ", commit)
	}
	program = filepath.Join(folder, "earlier.exe")
	if output, err := exec.Command("go", "build", "-C", folder, "-o", program).CombinedOutput(); err != nil {
		b.Fatalf("%v\n%s", err, output)
	}
	return program
}
