package cli

import (
	"bufio"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/ptytest"
)

const testSamples = "../../testdata/tests"

func TestTheManualShowsWhatTestsAndTasksAreLike(t *testing.T) {
	t.Parallel()
	cmd := prepare(t, "ecs-sandbox", "test")
	cmd.Dir = testSamples
	report, _ := cmd.Output() // One of the tests fails.
	for page, samples := range map[string][]string{
		"testing.md":   {read(t, filepath.Join(testSamples, "fall.estest")), "```text\n" + string(report) + "```"},
		"exercises.md": {read(t, "internal/templates/exercise/task.txt")},
	} {
		for _, sample := range samples {
			if !strings.Contains(read(t, "../../docs/"+page), sample) {
				t.Errorf("%s does not show\n%s", page, sample)
			}
		}
	}
}

func TestWatchRunsTheTestsAgainAfterASave(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	if err := os.CopyFS(folder, os.DirFS(testSamples)); err != nil {
		t.Fatal(err)
	}
	cmd := prepare(t, "ecs-sandbox", "test", folder, "--watch", "--json")
	stdout, err := cmd.StdoutPipe()
	if err != nil || cmd.Start() != nil {
		t.Fatal("cannot start", cmd)
	}
	t.Cleanup(func() { _ = cmd.Wait() })
	rounds := bufio.NewScanner(stdout)
	expectFailures := func(want int) {
		t.Helper()
		if !rounds.Scan() || strings.Count(rounds.Text(), `"passed":false`) != want {
			t.Fatalf("want %d failures in %s", want, rounds.Text())
		}
	}
	expectFailures(1)
	script := filepath.Join(folder, "fall.ts")
	write(t, script, "const = 1;")
	expectFailures(3)
}

func TestAnExternalEditorOpensAtTheLineAndComesBack(t *testing.T) {
	t.Parallel()
	if runtime.GOOS != "linux" {
		t.Skip("the editor here is a shell script, and the settings are found through XDG_CONFIG_HOME")
	}
	folder := t.TempDir()
	editor := filepath.Join(folder, "vi")
	script := "#!/bin/sh\n" + `echo "opened at $1"; read typed; cp ../../sims/course/023-rise/"$typed".ts "$2"`
	if err := os.WriteFile(editor, []byte(script), 0o777); err != nil {
		t.Fatal(err)
	}
	config := filepath.Join(folder, "ecs-sandbox", "config.toml")
	if err := os.Mkdir(filepath.Dir(config), 0o777); err != nil {
		t.Fatal(err)
	}
	write(t, config, `editor = "external"`)
	s := ptytest.Start(t, ptytest.Options{Env: []string{"VISUAL=" + editor, "XDG_CONFIG_HOME=" + folder}}, "ecs-sandbox", "practice", "rise", "--dir", folder)
	s.WaitFor("1 of 4 pass")
	s.Send("\x05")
	s.WaitFor("opened at +5")
	s.Send("answer\r")
	s.WaitFor("✓ solved")
	quit(t, s)
}
