package cli

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/ecs-sandbox/ecs-sandbox/sims/invaders"
	"github.com/ecs-sandbox/ecs-sandbox/sims/life"
	"github.com/ecs-sandbox/ecs-sandbox/sims/playground"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/ptytest"
)

// TestMain puts three programs on the PATH. ecs-sandbox is the real one. The others
// are this test binary, so they have the race detector whenever it has: probe has a
// single sim that misbehaves on demand, and arcade has a few of the real ones.
func TestMain(m *testing.M) {
	testscript.Main(withRealProgram{m}, map[string]func(){
		"probe":  probeMain,
		"arcade": func() { Main(playground.Sim, life.Sim, invaders.Sim) },
	})
}

type withRealProgram struct{ *testing.M }

func (m withRealProgram) Run() int {
	probe, err := exec.LookPath("probe")
	built := ""
	if err == nil {
		built, err = ptytest.Build(filepath.Dir(probe), module)
	}
	if err == nil {
		err = os.Rename(built, filepath.Join(filepath.Dir(probe), "ecs-sandbox"+filepath.Ext(probe)))
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		return 1
	}
	// No test may keep a run among the user's own, even one that forgets ptytest.CleanEnv.
	_ = os.Setenv("XDG_STATE_HOME", filepath.Dir(probe))
	// A program with the race detector would otherwise wait a second before it exits.
	_ = os.Setenv("GORACE", "atexit_sleep_ms=0 "+os.Getenv("GORACE"))
	return m.M.Run()
}

func TestScripts(t *testing.T) {
	t.Parallel()
	testscript.Run(t, testscript.Params{
		Dir:                 "../../testdata/commands",
		RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			env.Setenv("HOME", env.WorkDir)
			env.Setenv("AppData", env.WorkDir)
			env.Setenv("XDG_CONFIG_HOME", env.WorkDir)
			env.Setenv("XDG_STATE_HOME", env.WorkDir)
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "settings": writeSettings, "replace": replace},
	})
}

// exits is the script command `exits STATUS PROGRAM ARGS...`.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	status := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		status, err = exit.ExitCode(), nil
	}
	ts.Check(err)
	if strconv.Itoa(status) != args[0] {
		ts.Fatalf("exit status %d, want %s", status, args[0])
	}
}

// replace is the script command `replace FILE OLD NEW`.
func replace(ts *testscript.TestScript, _ bool, args []string) {
	before, after, found := strings.Cut(ts.ReadFile(args[0]), args[1])
	if !found {
		ts.Fatalf("%s has no %q", args[0], args[1])
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(before+args[2]+after), 0o666))
}

// writeSettings is the script command `settings LINE...`.
func writeSettings(ts *testscript.TestScript, _ bool, lines []string) {
	ts.Check(saveSettings(ts.Getenv("HOME"), strings.Join(lines, "\n")))
}

// saveSettings writes the file wherever a system may look for it.
func saveSettings(home, content string) error {
	var err error
	for _, folder := range []string{"ecs-sandbox", "Library/Application Support/ecs-sandbox"} {
		folder = filepath.Join(home, folder)
		err = errors.Join(err, os.MkdirAll(folder, 0o777), os.WriteFile(filepath.Join(folder, "config.toml"), []byte(content), 0o666))
	}
	return err
}

// prepare returns a command for a program that sees none of the user's settings.
func prepare(t *testing.T, program string, args ...string) *exec.Cmd {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), program, args...)
	cmd.Env = append(os.Environ(), ptytest.CleanEnv(t)...)
	return cmd
}

// succeed runs a command, and returns its standard output.
func succeed(t *testing.T, cmd *exec.Cmd) string {
	t.Helper()
	var stderr strings.Builder
	cmd.Stderr = &stderr
	stdout, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s%s", cmd, err, stdout, &stderr)
	}
	return string(stdout)
}

func write(t *testing.T, path, content string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
		t.Fatal(err)
	}
}

func read(t *testing.T, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

// words splits a command as a shell would, knowing only single quotes.
func words(line string) []string {
	found := regexp.MustCompile(`'[^']*'|\S+`).FindAllString(line, -1)
	for i := range found {
		found[i] = strings.Trim(found[i], "'")
	}
	return found
}
