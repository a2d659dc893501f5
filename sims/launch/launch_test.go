package launch

import (
	"errors"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/sims"
	"github.com/ecs-sandbox/ecs-sandbox/sims/launch/kept"
)

func launcherWith(config ecs.Config) Launcher {
	empty := func(*ecs.App, sims.Params) error { return nil }
	return Launcher{Sims: []sims.Sim{{Name: "ants", Description: "built in", Config: config, Build: empty}}}
}

func load(t *testing.T, l Launcher, spec Spec) *Run {
	t.Helper()
	run, err := l.Load(spec)
	if err != nil {
		t.Fatal(err)
	}
	return run
}

func write(t *testing.T, path, content string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
		t.Fatal(err)
	}
}

func TestASeedOfZeroOverridesTheSimsOwn(t *testing.T) {
	l := launcherWith(ecs.Config{Seed: 7})
	if own, given := load(t, l, Spec{Sim: "ants"}), load(t, l, Spec{Sim: "ants", Seed: new(uint64)}); own.Sim.Config.Seed != 7 || given.Sim.Config.Seed != 0 {
		t.Errorf("the seeds are %d and %d, want 7 and 0", own.Sim.Config.Seed, given.Sim.Config.Seed)
	}
}

func TestFramesFollowTheSpec(t *testing.T) {
	l := launcherWith(ecs.Config{FixedStep: time.Second})
	if got := load(t, l, Spec{Sim: "ants"}).Frame(9).Duration; got != time.Second {
		t.Errorf("a frame lasts %v, want the sim's fixed step", got)
	}
	keys, err := ParseKeys("KeyD@3")
	if err != nil {
		t.Fatal(err)
	}
	frame := load(t, l, Spec{Sim: "ants", Durations: []time.Duration{1, 2}, Keys: keys}).Frame(3)
	if frame.Duration != 1 || len(frame.Input) != 1 || frame.Input[0].Key != ecs.KeyD {
		t.Errorf("frame 3 is %v", frame)
	}
}

func TestAFileThatIsNoSimNamesTheCommandThatOpensIt(t *testing.T) {
	for name, command := range map[string]string{"hunt.esrec": "command replay", "week3/Gravity.LESSON": "command learn"} {
		if _, err := launcherWith(ecs.Config{}).Load(Spec{Sim: name}); err == nil || !strings.Contains(err.Error(), command) {
			t.Errorf("%s gave %v", name, err)
		}
	}
}

func TestOnlyAnUnknownNameIsTheSpecsFault(t *testing.T) {
	for name, want := range map[string]bool{"ant": true, "": true, "ant.ts": false, "nest/ants": false} {
		_, err := launcherWith(ecs.Config{}).Load(Spec{Sim: name})
		if _, got := errors.AsType[SpecError](err); err == nil || got != want {
			t.Errorf("%q gave %#v", name, err)
		}
	}
}

func TestReopenReadsTheFilesAgain(t *testing.T) {
	t.Chdir(t.TempDir())
	write(t, "a.ts", "console.log(1)")
	first := load(t, Launcher{}, Spec{Sim: "a.ts", MaxFixedSteps: 3})
	write(t, "a.ts", "console.log(2)")
	second, err := first.Reopen()
	if err != nil || second.Digest == first.Digest || second.Sim.Config.MaxFixedSteps != 3 {
		t.Errorf("got %+v, %v", second, err)
	}
}

func TestARecordingOutlivesAParameter(t *testing.T) {
	t.Chdir(t.TempDir())
	write(t, "a.esrec", "ecs-sandbox recording 2\nsim \"ants\"\nparam \"gone\" 2\nparam \"size\" 3\nframe 0 0s -\n")
	l := launcherWith(ecs.Config{})
	l.Sims[0].Params = []sims.Param{{Name: "size"}}
	run := load(t, l, Spec{Recording: "a.esrec"})
	timeline, err := run.Open(t.Context(), run.Options())
	if err != nil {
		t.Fatal(err)
	}
	if problems := timeline.Problems(); run.Params["size"] != 3 || len(problems) == 0 || !strings.Contains(problems[0].Text, "gone=2") {
		t.Errorf("the parameters are %v, and the problems %v", run.Params, problems)
	}
}

func TestALabelThatNotesNoParametersTakesThoseOfItsRecording(t *testing.T) {
	l := launcherWith(ecs.Config{})
	l.Sims[0].Params, l.Store = []sims.Param{{Name: "size"}}, kept.NewStore(t.TempDir())
	t.Chdir(l.Store.Folder)
	write(t, "a.esrec", "ecs-sandbox recording 2\nsim \"ants\"\nparam \"size\" 3\nframe 0 0s -\n")
	write(t, "a.json", `{"version":1,"name":"ants","source":"ants","frame":0}`)
	if run, err := l.Resume(l.Store.List()[0]); err != nil || run.Params["size"] != 3 {
		t.Errorf("got %+v, %v", run, err)
	}
}
