package cli

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/ptytest"
)

// slowToStart is the release that loaded a highlighter for hundreds of languages.
const slowToStart = "3d46808"

// BenchmarkRatioStartUp times whole processes by turns, and counts the best time of each.
func BenchmarkRatioStartUp(b *testing.B) {
	programs := [2]string{"ecs-sandbox", buildCommit(b, slowToStart)}
	environment := append(os.Environ(), ptytest.CleanEnv(b)...)
	best := [2]time.Duration{time.Hour, time.Hour}
	for b.Loop() {
		for i, program := range programs {
			command := exec.Command(program, "run", "playground", "--frames", "1")
			command.Env = environment
			start := time.Now()
			if err := command.Run(); err != nil {
				b.Fatal(err)
			}
			best[i] = min(best[i], time.Since(start))
		}
	}
	b.ReportMetric(float64(best[0])/float64(best[1]), "ratio")
	b.ReportMetric(0.6, "at-most")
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
