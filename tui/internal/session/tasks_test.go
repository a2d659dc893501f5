package session

import (
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/sims/launch"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/settings"
)

func succeed(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func open(t *testing.T, spec launch.Spec) *Session {
	t.Helper()
	run, err := settings.Default().Launcher().Load(spec)
	succeed(t, err)
	s, err := Open(t.Context(), run, Options{})
	succeed(t, err)
	t.Cleanup(func() { _ = s.Close() })
	return s
}

func nobody() []ecs.Entity { return nil }

// settle runs the tasks in line, and returns the outcome of the last.
func settle(s *Session) (outcome Outcome) {
	for !s.CaughtUp() {
		outcome, _ = s.Finish(s.Work(time.Time{})(), time.Time{})
	}
	return outcome
}

func TestAReloadReplaysUnlessTheUserKeepsTheWorld(t *testing.T) {
	file := filepath.Join(t.TempDir(), "count.js")
	save := func(by string) {
		code := `import { ResMut, addSystem, defineResource, defineSystem } from 'esengine';
			const Count = defineResource({ value: 0 }, 'Count');
			addSystem(defineSystem([ResMut(Count)], (count) => { count.get().value += ` + by + ` }));`
		succeed(t, os.WriteFile(file, []byte(code), 0o644))
	}
	save("1")
	s := open(t, launch.Spec{Sim: file})
	s.Goto(30)
	settle(s)

	save("2")
	s.ReloadKeeping()
	s.Goto(31)
	s.Exec("print Count.value", time.Time{})
	if outcome := settle(s); outcome.Answer != "32" {
		t.Errorf("one frame of the new code gave %+v, want 32", outcome)
	}
	s.Reload(nobody)
	s.Exec("print Count.value", time.Time{})
	if outcome := settle(s); outcome.Answer != "62" {
		t.Errorf("the replay under the new code gave %+v, want 62", outcome)
	}
}

func TestARecordingFollowsAReloadThatChangesTheProjectsSettings(t *testing.T) {
	project, recording := t.TempDir(), filepath.Join(t.TempDir(), "run.esrec")
	succeed(t, os.CopyFS(project, fstest.MapFS{"src/main.ts": {}}))
	capAt := func(steps string) {
		succeed(t, os.WriteFile(filepath.Join(project, "project.esproject"), []byte(`{"maxFixedSteps": `+steps+`}`), 0o644))
	}
	capAt("8")
	s := open(t, launch.Spec{Sim: project, Record: recording, Durations: []time.Duration{time.Second / 10}})
	s.Goto(5)
	settle(s)
	capAt("2")
	s.Reload(nobody)
	succeed(t, settle(s).Err)
	succeed(t, s.Close())

	replay, err := launch.Launcher{}.Load(launch.Spec{Recording: recording})
	succeed(t, err)
	succeed(t, replay.Recording.Verify(t.Context(), replay.Build, nil))
	if steps := replay.Sim.Config.MaxFixedSteps; steps != 2 {
		t.Errorf("the recording has a cap of %d, want 2", steps)
	}
}
