package cli

import (
	"bufio"
	"encoding/json"
	"math"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/ptytest"
)

func TestKeysWalkThePlayerToOneHundred(t *testing.T) {
	t.Parallel()
	dump := succeed(t, prepare(t, "ecs-sandbox", "run", "playground", "--frames", "60", "--keys", "KeyD@1-30", "--dump", "-"))
	var file struct {
		Entities []struct {
			Name       string
			Components []struct {
				Type string
				Data struct{ Position struct{ X float64 } }
			}
		}
	}
	if err := json.Unmarshal([]byte(dump), &file); err != nil {
		t.Fatal(err)
	}
	x := math.Inf(1)
	for _, entity := range file.Entities {
		for _, component := range entity.Components {
			if entity.Name == "Player" && component.Type == "Transform" {
				x = component.Data.Position.X
			}
		}
	}
	if math.Abs(x-100) > 0.01 {
		t.Errorf("the Player is at x = %v, want 100", x)
	}
}

func TestJSONHoldsAnyLogLineAndOnlyTheSystemsThatRan(t *testing.T) {
	t.Parallel()
	var frames []frameLine
	for line := range strings.Lines(succeed(t, prepare(t, "probe", "run", "--frames", "2", "--keys", "KeyC@2", "--json"))) {
		frames = append(frames, frameLine{})
		if err := json.Unmarshal([]byte(line), &frames[len(frames)-1]); err != nil {
			t.Fatal(err)
		}
	}
	if len(frames) != 2 || slices.Contains(frames[0].Systems, "shout") || !slices.Contains(frames[1].Systems, "shout") ||
		!slices.Equal(frames[1].Log, []string{"\x1b]0;title\a \"quoted\""}) || frames[0].Delta != 1.0/60 {
		t.Errorf("got %+v", frames)
	}
}

func TestControlCodesAreEscapedOnlyOnATerminal(t *testing.T) {
	t.Parallel()
	args := []string{"run", "--frames", "1", "--keys", "KeyC@1"}
	if got, want := succeed(t, prepare(t, "probe", args...)), "\x1b]0;title\a \"quoted\"\n"; got != want {
		t.Errorf("a pipe got %q, want %q", got, want)
	}
	s := ptytest.Start(t, ptytest.Options{}, "probe", args...)
	s.Wait()
	if got := s.Output(); !strings.Contains(got, `\x1b]0;title`) || strings.Contains(got, "\x1b]") {
		t.Errorf("a terminal got %q", got)
	}
}

func TestControlCodesAreAlwaysEscapedInStandardError(t *testing.T) {
	t.Parallel()
	said, err := prepare(t, "probe", "debug", "--keys", "KeyC@1", "-e", "step").CombinedOutput()
	if got := string(said); err != nil || !strings.Contains(got, `\x1b]0;title`) || strings.Contains(got, "\x1b") {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestAClosedPipeEndsARunQuietly(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("a closed pipe is an ordinary error here")
	}
	t.Parallel()
	cmd := prepare(t, "ecs-sandbox", "run", "playground", "--frames", "1000000000", "--json")
	var stderr strings.Builder
	cmd.Stderr = &stderr
	pipe, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err == nil {
		_, err = bufio.NewReader(pipe).ReadString('\n')
	}
	if err != nil {
		t.Fatal(err)
	}
	pipe.Close()
	if err := cmd.Wait(); err != nil || strings.Contains(stderr.String(), "ecs-sandbox:") {
		t.Errorf("ended with %v: %s", err, &stderr)
	}
}

func TestAFullDiskFailsARun(t *testing.T) {
	t.Parallel()
	full, err := os.OpenFile("/dev/full", os.O_WRONLY, 0)
	if err != nil {
		t.Skip(err)
	}
	defer full.Close()
	cmd := prepare(t, "ecs-sandbox", "run", "playground", "--frames", "1", "--dump", "-")
	var stderr strings.Builder
	cmd.Stdout, cmd.Stderr = full, &stderr
	if _ = cmd.Run(); cmd.ProcessState.ExitCode() != failure || !strings.Contains(stderr.String(), "cannot write the output") {
		t.Errorf("%v: %s", cmd.ProcessState, &stderr)
	}
}

func TestCtrlCEndsALongOrStuckCommand(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct{ call, busy, last string }{
		"a long run":   {"run --frames 1000000000", "of 1000000000", "interrupted"},
		"a stuck run":  {"run --frames 9 --keys KeyH@3", "hang has been running", "interrupted while waiting for the system hang"},
		"a long goto":  {"debug -e 'goto 9000000'", "of 9000000", "interrupted"},
		"a stuck line": {"debug --keys KeyH@3 -e continue", "hang has been running", "interrupted while waiting for the system hang"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := ptytest.Start(t, ptytest.Options{Width: 120}, "probe", words(test.call)...)
			s.WaitFor(test.busy)
			s.Send(ptytest.CtrlC)
			if status := s.Wait(); status != interrupted {
				t.Errorf("exit status %d", status)
			}
			if screen := s.WaitFor(test.last); strings.Contains(screen, test.busy) {
				t.Errorf("the progress was left behind:\n%s", screen)
			}
		})
	}
}

func TestThePromptOutlivesMistakesAndCtrlC(t *testing.T) {
	t.Parallel()
	s := ptytest.Start(t, ptytest.Options{Height: 40}, "probe", "debug")
	s.WaitFor("frame 0>")
	s.Send("got", ptytest.Tab, " 7", ptytest.Enter)
	s.WaitFor("frame 7>")
	s.Send("stpe", ptytest.Enter)
	s.WaitUntil("a new prompt", func(screen string) bool { return strings.Count(screen, "frame 7>") == 2 })
	s.WaitFor(`"step"`)
	s.Send("goto 9000000", ptytest.Enter)
	s.WaitFor("% ")
	s.Send(ptytest.CtrlC)
	s.WaitUntil("a new prompt", func(screen string) bool {
		return strings.Contains(screen, "interrupted") && strings.HasSuffix(strings.TrimSpace(screen), ">")
	})
	s.Send("\x04")
	if status := s.Wait(); status != success {
		t.Errorf("exit status %d", status)
	}
}

func TestDebugGivesTheHashOfRunHoweverItsLinesWereSaved(t *testing.T) {
	t.Parallel()
	shape := []string{"playground", "--dt", "5ms,40ms", "--seed", "3", "--keys", "Space@2"}
	frames := succeed(t, prepare(t, "ecs-sandbox", append([]string{"run", "--frames", "9", "--json"}, shape...)...))
	for _, lines := range []string{
		"goto 9\nhash\n",
		"\ufeff goto 9 \r\nhash",
		"\xff\xfe" + strings.Join(strings.Split("goto 9\r\nhash\r\n", ""), "\x00") + "\x00", // as PowerShell saves it
	} {
		cmd := prepare(t, "ecs-sandbox", append([]string{"debug"}, shape...)...)
		cmd.Stdin = strings.NewReader(lines)
		if hash := strings.TrimSpace(succeed(t, cmd)); !strings.HasSuffix(frames, `"hash":"`+hash+"\"}\n") {
			t.Errorf("%q gave the hash %q, and run gave\n%s", lines, hash, frames)
		}
	}
}
