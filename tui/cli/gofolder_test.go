package cli

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/userfile"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/ptytest"
)

// Each good build links a program, which takes seconds. So these tests are few, and long.

// counter leaves the file "ran" wherever it is started.
const counter = `package main

import (
	"os"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/sims"
	"github.com/ecs-sandbox/ecs-sandbox/tui/cli"
)

type Count struct{ Value, Bonus int }

func init() { os.WriteFile("ran", nil, 0o666) }

func build(app *ecs.App, params sims.Params) error {
	app.AddStartupSystem(func(commands ecs.Commands) { commands.SpawnNamed("Abacus").Insert(Count{}) })
	app.AddSystem(func(counts ecs.Query1[ecs.Mut[Count]]) {
		for _, row := range counts.All() {
			row.Get().Value += 1 * params.Int("by")
		}
	})
	return nil
}

func main() {
	cli.Main(sims.Sim{Name: "counter", Build: build, Params: []sims.Param{{Name: "by", Default: 1, Max: 9}}})
}
`

// withGoFolder returns a terminal in whose folder "mine" is the counter, and the folder that the builds go to.
func withGoFolder(t *testing.T) (options ptytest.Options, builds string) {
	options, builds = withState(t), t.TempDir()
	dir := filepath.Join(options.Dir, "mine")
	if err := userfile.Create(dir, map[string]string{"main.go": counter, "go.mod": "module example.com/abacus\n\ngo 1.26.0\n"}); err != nil {
		t.Fatal(err)
	}
	options.Env = append(options.Env, append(initWorkspace(t, dir), "GOTMPDIR="+builds)...)
	options.Patience = 5 * time.Minute // The first build may find nothing in Go's cache.
	return options, builds
}

func TestAGoFolderReloadsAtTheSamePosition(t *testing.T) {
	t.Parallel()
	options, builds := withGoFolder(t)
	save := func(changes ...string) {
		write(t, filepath.Join(options.Dir, "mine", "main.go"), strings.NewReplacer(changes...).Replace(counter))
	}
	s := ptytest.Start(t, options, "ecs-sandbox", "mine", "--set", "by=2", "--record", "play.esrec", "-e", "step 8", "-e", "goto 5")
	waitForFrame(s, 5)
	s.Send(":watch 1v1.Count.bonus", ptytest.Enter)
	s.WaitFor("watch 1v1.Count.bonus")

	save("+= 1", "+= nothing")
	s.WaitFor("This save does not load", filepath.Join("mine", "main.go")+":19:23: undefined: nothing")
	ask(s, 1, "Abacus.Count.value", 10)

	// The new code gives the Abacus another id. It waits for the line that is being typed.
	s.Send("$:set Abacus.Count.bonus = 7")
	s.WaitFor("bonus = 7")
	better := []string{"+= 1", "+= 10", "{ commands.", `{ commands.SpawnNamed("First"); commands.`}
	save(better...)
	s.WaitUntil("no error", func(screen string) bool { return !strings.Contains(screen, "does not load") })
	s.Send("7", ptytest.Enter)
	s.WaitFor("Rebuilt, and replayed to frame 8.", "paused")
	ask(s, 2, "Abacus.Count.value + Abacus.Count.bonus", 160+77)

	s.Send(",,")
	waitForFrame(s, 6)
	save("os.WriteFile", `panic("too early"); os.WriteFile`)
	s.WaitFor("This save does not load", "panic: too early", "main.go:13", "frame 6")
	ask(s, 3, "Abacus.Count.value", 120)

	s.Signal(syscall.SIGTERM)
	if status := s.Wait(); status != interrupted {
		t.Errorf("exit status %d", status)
	}
	if left, _ := os.ReadDir(builds); len(left) > 0 {
		t.Errorf("the builds have left %v", left)
	}
	labels, _ := filepath.Glob(filepath.Join(strings.TrimPrefix(options.Env[0], "XDG_STATE_HOME="), "ecs-sandbox", "runs", "abacus", "*.json"))
	if len(labels) != 1 || !strings.Contains(read(t, labels[0]), `"stops":["watch 2v1.Count.bonus"]`) {
		t.Fatalf("want one run under the name that go gives, with a stop that has followed the Abacus: %v", labels)
	}

	save(better...)
	verify := prepare(t, "ecs-sandbox", "replay", "play.esrec", "mine", "--verify")
	verify.Dir, verify.Env = options.Dir, append(verify.Env, options.Env...)
	if got := succeed(t, verify); !strings.Contains(got, "verified 8 frames of counter") {
		t.Errorf("the recording has not gone on: %s", got)
	}
}

func TestOnlyAFolderThatIsTypedAsTheSimIsBuilt(t *testing.T) {
	t.Parallel()
	options, _ := withGoFolder(t)
	const tests = "test: it counts\nstep 3\nassert Abacus.Count.value == 4\n"
	kept := filepath.Join(strings.TrimPrefix(options.Env[0], "XDG_STATE_HOME="), "ecs-sandbox", "runs", "ecs-sandbox")
	const recording = "ecs-sandbox recording 3\nsim \"mine\"\nframe 0 0s -\n"
	for dir, files := range map[string]map[string]string{
		kept: {"a.esrec": recording, "a.json": `{"version": 1, "name": "mine", "source": "mine"}`},
		options.Dir: {
			"a.estest": "tests: 1\nsim: mine\n" + tests, "a.lesson": "lesson: 1\ntitle: A\nscript: mine\n\n# A page\nLook.\n",
			"go.esrec": recording, "script.esrec": strings.Replace(recording, "frame", "digest \"1234\"\nframe", 1),
		},
	} {
		if err := userfile.Create(dir, files); err != nil {
			t.Fatal(err)
		}
	}
	call := func(line string) (output string, status int) {
		cmd := prepare(t, "ecs-sandbox", words(line)...)
		cmd.Dir, cmd.Env = options.Dir, append(cmd.Env, options.Env...)
		text, _ := cmd.CombinedOutput()
		return string(text), cmd.ProcessState.ExitCode()
	}
	ran := filepath.Join(options.Dir, "ran")
	const remedy = "only when you type its folder as the SIM"
	for line, want := range map[string]string{
		"mark a.estest mine --json":    remedy,
		"test a.estest":                remedy,
		"learn a.lesson --check":       remedy,
		"replay script.esrec --verify": remedy,
		"replay go.esrec --verify":     "name that program's folder after the recording",
		"resume":                       remedy,
		"__complete run mine --set ''": "Completion ended",
		"__complete resume mine ''":    "Completion ended",
	} {
		if got, _ := call(line); !strings.Contains(got, want) || strings.Contains(got, "Building") || userfile.Exists(ran) {
			t.Fatalf("%s has built the folder, or does not say %q:\n%s", line, want, got)
		}
	}

	got, status := call("test a.estest --sim mine")
	if status != failure || !userfile.Exists(ran) || !strings.Contains(got, "Building mine") || !strings.Contains(got, "ecs-sandbox test a.estest --open 1 --sim mine\n") {
		t.Errorf("with the folder typed, the exit status is %d:\n%s", status, got)
	}

	// A script project comes first.
	write(t, filepath.Join(options.Dir, "mine", "project.esproject"), `{"scripts": {"main": "a.ts"}}`)
	write(t, filepath.Join(options.Dir, "mine", "a.ts"), `console.log('a script')`)
	if got, _ := call("run mine --frames 1"); !strings.Contains(got, "a script") {
		t.Errorf("the project gives:\n%s", got)
	}
}
