package sandbox

import (
	"path/filepath"
	"testing"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/ecs-sandbox/ecs-sandbox/sims"
	"github.com/ecs-sandbox/ecs-sandbox/sims/launch"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/session"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/theme"
)

// Each has its own screen, theme, folder and limits, and is sent the other's messages too.
func TestTwoSandboxesRunSideBySide(t *testing.T) {
	folders := []string{t.TempDir(), t.TempDir()}
	known, spec := []sims.Sim{yard}, launch.Spec{Sim: yard.Name}
	patient := openWith(t, known, spec, session.Options{Folder: folders[0], BusyAfter: time.Hour}, 80, 24)
	hasty := openWith(t, known, spec, session.Options{Folder: folders[1], BusyAfter: session.Tick}, 140, 40)
	hasty.SetTheme(theme.New(theme.Mono, 0))

	patient.deliver(stroke("."))
	hasty.deliver(stroke(">"))
	jobs := []tea.Cmd{patient.Work(patient.now), hasty.Work(hasty.now)}
	patient.wait(2).misses("stepping…")
	hasty.wait(2).sees("stepping…")

	done := make(chan tea.Msg)
	for _, job := range jobs {
		go func() { done <- job() }()
	}
	for range jobs {
		msg := <-done
		patient.deliver(msg)
		hasty.deliver(msg)
	}
	patient.settle().press("d . .").holds(farmerX, 20).press("?").sees("Start here")
	hasty.settle().sees("frame 1", "after fall").holds(farmerX, 0).misses("Start here")
	if patient.screen.At(1, 0).Style.BG == 0 || hasty.screen.At(1, 0).Style.BG != 0 {
		t.Error("a theme reached the other sandbox")
	}

	patient.press("esc ctrl+s").enter("world.esscene")
	hasty.enter(":record run.esrec")
	for i, want := range []string{"world.esscene", "run.esrec"} {
		if files, _ := filepath.Glob(filepath.Join(folders[i], "*.es*")); len(files) != 1 || filepath.Base(files[0]) != want {
			t.Errorf("folder %d holds %v, want %s", i, files, want)
		}
	}
}
