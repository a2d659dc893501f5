//go:build unix

package cli

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/ptytest"
)

// spinner never ends its third frame.
const spinner = `import { addSystem, defineSystem } from 'esengine'
let frames = 0
addSystem(defineSystem([], () => { if (++frames === 3) for (;;) {} }, { name: 'spin' }))
`

// childOf returns the process that a watcher has started.
func childOf(t *testing.T, parent int) int {
	t.Helper()
	listed, err := exec.Command("pgrep", "-P", strconv.Itoa(parent)).Output()
	if err != nil {
		t.Skip("pgrep: ", err)
	}
	child, err := strconv.Atoi(strings.TrimSpace(string(listed)))
	if err != nil {
		t.Fatal(err)
	}
	return child
}

func TestTheWatcherNamesTheSystemAndPointsToResume(t *testing.T) {
	t.Parallel()
	// The runtime takes SIGABRT for a fatal error, and a kernel that is out of memory sends SIGKILL.
	for signal, want := range map[syscall.Signal]int{syscall.SIGABRT: failure, syscall.SIGKILL: -1} {
		options, config := withState(t), t.TempDir()
		if err := saveSettings(config, `script-timeout = "1h"`); err != nil {
			t.Fatal(err)
		}
		options.Env, options.Height = append(options.Env, "HOME="+config, "XDG_CONFIG_HOME="+config), 60
		write(t, filepath.Join(options.Dir, "a.ts"), spinner)
		s := startPaused(t, options, "ecs-sandbox", "a.ts")
		s.Send("..")
		before := strings.Count(s.WaitFor("frame 2"), "spin")
		s.Send(".")
		s.WaitUntil("the system's name", func(screen string) bool { return strings.Count(screen, "spin") > before })
		if err := syscall.Kill(childOf(t, s.Pid()), signal); err != nil {
			t.Fatal(err)
		}
		if status := s.Wait(); status != want {
			t.Errorf("%v: exit status %d, want %d", signal, status, want)
		}
		s.WaitFor("while the system spin was running", "`ecs-sandbox resume` opens it")

		s = ptytest.Start(t, options, "ecs-sandbox", "resume")
		waitForFrame(s, 2)
		quit(t, s)
	}
}

func TestAUsersProgramOutlivesAPanicInItsOwnGoroutine(t *testing.T) {
	t.Parallel()
	options := withState(t)
	starts := filepath.Join(t.TempDir(), "starts")
	options.Env, options.Height = append(options.Env, "PROBE_STARTS="+starts), 60
	s := startPaused(t, options, "probe")
	s.Send("...")
	waitForFrame(s, 3)
	s.Send("g.")
	s.Wait()
	s.WaitFor("while the system stray was running: panic: out of reach", "probe_test.go", "`probe resume` opens it")
	if got := read(t, starts); got != "main\n" {
		t.Errorf("before cli.Main, the program wrote %q", got)
	}

	s = ptytest.Start(t, options, "probe", "resume")
	waitForFrame(s, 3)
	quit(t, s)
}

func TestASystemThatCannotBeStoppedEndsTheProgram(t *testing.T) {
	t.Parallel()
	options := withState(t)
	write(t, filepath.Join(options.Dir, "a.ts"), strings.Replace(spinner, "for (;;) {}", "console.log(BigInt(frames) ** 1000000000n > 0n)", 1))
	s := ptytest.Start(t, options, "ecs-sandbox", "a.ts")
	if status := s.Wait(); status != failure {
		t.Errorf("exit status %d", status)
	}
	s.WaitFor("spin", "`ecs-sandbox resume` opens it")
}

func TestTheWatcherPassesOnDescriptorsAndSignals(t *testing.T) {
	t.Parallel()
	if runtime.GOOS == "linux" {
		from, to, err := os.Pipe()
		if err != nil {
			t.Fatal(err)
		}
		defer from.Close()
		dump := prepare(t, "ecs-sandbox", "run", "playground", "--frames", "0", "--dump", "/dev/fd/3")
		dump.ExtraFiles = []*os.File{to}
		succeed(t, dump)
		to.Close()
		if n, _ := from.Read(make([]byte, 1)); n == 0 {
			t.Error("the dump did not reach descriptor 3")
		}
	}

	// Nothing catches a signal while debug waits for a line, so the program dies of it.
	s := ptytest.Start(t, ptytest.Options{}, "sh", "-c", `mkfifo "$0"; echo 'print 6 * 7' >"$0" & exec ecs-sandbox debug orbits <>"$0"`, filepath.Join(t.TempDir(), "lines"))
	s.WaitFor("42")
	s.Signal(syscall.SIGHUP)
	if status := s.Wait(); status != -1 {
		t.Errorf("exit status %d, want death by the signal", status)
	}
}
