package launch

import (
	"testing"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/recording"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
	"github.com/ecs-sandbox/ecs-sandbox/sims/launch/kept"
)

// leave keeps a run of three frames, and returns its handover.
func leave(t *testing.T, l Launcher, spec Spec) Handover {
	t.Helper()
	run := load(t, l, spec)
	timeline, err := run.Open(t.Context(), run.Options())
	if err != nil {
		t.Fatal(err)
	}
	defer timeline.Close()
	if err := timeline.Goto(t.Context(), 3); err != nil {
		t.Fatal(err)
	}
	run.NotePosition(timeline)
	return run.Handover(recording.Bookmark{Position: trace.Position{Frame: 2}}, "")
}

func TestOnlyTheSameBuildIsHeldToTheHashesOfAKeptRun(t *testing.T) {
	l := launcherWith(ecs.Config{})
	l.Store, l.Build = kept.NewStore(t.TempDir()), "first"
	leave(t, l, Spec{Sim: "ants"})
	for build, want := range map[string]bool{"first": true, "second": false} {
		l.Build = build
		run, err := l.Resume(l.Store.List()[0])
		if err != nil {
			t.Fatal(err)
		}
		if got := run.Recording.Hashes() > 0; got != want {
			t.Errorf("the %s build has hashes: %v", build, got)
		}
	}
}

func TestANewBuildTakesOverTheVeryRunWithItsFlagsAndItsOwnConfig(t *testing.T) {
	old := launcherWith(ecs.Config{Seed: 1, MaxFixedSteps: 2})
	old.Store = kept.NewStore(t.TempDir())
	handover := leave(t, old, Spec{Sim: "ants", Seed: new(uint64(7))})
	leave(t, old, Spec{Sim: "ants"})

	next := launcherWith(ecs.Config{Seed: 3, MaxFixedSteps: 4})
	next.Store, next.Build, next.Sims[0].Name = old.Store, "second", "bees"
	run, err := next.TakeOver(handover)
	if err != nil {
		t.Fatal(err)
	}
	if config := run.Sim.Config; config.Seed != 7 || config.MaxFixedSteps != 4 || run.Recording.Path != handover.Kept || run.Bookmark().Position.Frame != 2 {
		t.Errorf("it opens %s at %v with %+v", run.Recording.Path, run.Bookmark().Position, config)
	}
}
