package cli

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func TestANewGoProgramRunsByItsInstructionsWithoutTheNetwork(t *testing.T) {
	t.Parallel()
	dir := filepath.Join(t.TempDir(), "My Café")
	instructions := succeed(t, prepare(t, "ecs-sandbox", "new", dir, "--go"))
	if !strings.Contains(instructions, "go work init . "+shellWord(checkout())+"\n") {
		t.Fatalf("the instructions are:\n%s", instructions)
	}
	program := filepath.Join(dir, "mine.exe")
	build := exec.Command("go", "build", "-buildvcs=false", "-o", program, ".")
	build.Dir, build.Env = dir, append(os.Environ(), initWorkspace(t, dir)...)
	succeed(t, build)
	for call, want := range map[string]string{
		"list":                          `^my-caf +catch the falling stars\n$`,
		"run --frames 900 --set rate=9": `caught a star`,
		"test":                          `3 tests passed`,
		"order":                         `catch +after fall`,
		"run --frames 1 --screen 80x24": `\\___/`,
		"debug -e step -e where":        `^frame 1\b`,
	} {
		cmd := prepare(t, program, strings.Fields(call)...)
		cmd.Dir = dir
		if got := succeed(t, cmd); !regexp.MustCompile(want).MatchString(got) {
			t.Errorf("%s printed %q, want %s", call, got, want)
		}
	}
}

// initWorkspace points the module in a folder at this checkout. It returns the
// variables with which go builds it offline, whatever the home folder is.
func initWorkspace(t *testing.T, dir string) []string {
	t.Helper()
	root, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	// A workspace reads the go.mod of every dependency, also of those that only other
	// systems build, which running the tests has not fetched.
	if output, err := exec.Command("go", "mod", "graph").CombinedOutput(); err != nil {
		t.Skipf("cannot fetch the module graph: %v\n%s", err, output)
	}
	env := []string{"GOPROXY=off", "GOWORK=", "GOFLAGS=", "GOENV=off"}
	for _, name := range []string{"GOCACHE", "GOMODCACHE"} {
		env = append(env, name+"="+strings.TrimSpace(succeed(t, exec.Command("go", "env", name))))
	}
	cmd := exec.Command("go", "work", "init", ".", root)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), env...)
	succeed(t, cmd)
	return env
}
