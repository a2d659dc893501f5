package session

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/launch"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/settings"
)

// settle runs the tasks in line, and returns the outcome of the last.
func settle(s *Session) (outcome Outcome) {
	for !s.Settled() {
		outcome, _ = s.Finish(s.Work(time.Time{})(), time.Time{})
	}
	return outcome
}

func TestAReloadThatWouldTakeTooLongRestartsAndKeepsTheInputToReplay(t *testing.T) {
	file := filepath.Join(t.TempDir(), "count.js")
	save := func(by string) {
		code := `import { ResMut, addSystem, defineResource, defineSystem } from 'esengine';
			const Count = defineResource({ value: 0 }, 'Count');
			addSystem(defineSystem([ResMut(Count)], (count) => { count.get().value += ` + by + ` }));`
		if err := os.WriteFile(file, []byte(code), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	save("1")
	run, err := launch.Launcher{Settings: settings.Default()}.Load(launch.Spec{Sim: file})
	if err != nil {
		t.Fatal(err)
	}
	s, err := Open(t.Context(), run, 0)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = s.Close() })
	s.Goto(30)
	settle(s)

	save("2")
	s.replayPatience = 0
	s.Reload()
	if outcome, facts := settle(s), s.Facts(); outcome.ReplayTo != 30 || facts.Position.Frame != 0 || facts.Length != 30 {
		t.Fatalf("at frame %d of %d after %+v", facts.Position.Frame, facts.Length, outcome)
	}
	s.Skip(1)
	s.Exec("print Count.value", time.Time{})
	if outcome := settle(s); outcome.Answer != "60" {
		t.Errorf("the replay under the new code gave %+v, want 60", outcome)
	}
}
