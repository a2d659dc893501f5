package cli

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/ptytest"
)

// escape is the form of Esc that cannot run into the next key.
const escape = "\x1b[27u"

var (
	roomy       = ptytest.Options{Width: 140, Height: 40}
	frameNumber = regexp.MustCompile(`\bframe (\d+)\b`)
)

// frameOf returns the frame in a screen's header, or -1.
func frameOf(screen string) int {
	header, _, _ := strings.Cut(screen, "\n")
	if match := frameNumber.FindStringSubmatch(header); match != nil {
		frame, _ := strconv.Atoi(match[1])
		return frame
	}
	return -1
}

func waitForFrame(s *ptytest.Session, frame int) {
	s.WaitUntil(fmt.Sprint("frame ", frame), func(screen string) bool { return frameOf(screen) == frame })
}

// waitForMoreFrames waits until the sandbox has played some.
func waitForMoreFrames(s *ptytest.Session, frames int) {
	from := frameOf(s.WaitUntil("a frame", func(screen string) bool { return frameOf(screen) >= 0 }))
	s.WaitUntil("more frames", func(screen string) bool { return frameOf(screen) >= from+frames })
}

func startPaused(t *testing.T, options ptytest.Options, program string, args ...string) *ptytest.Session {
	t.Helper()
	s := ptytest.Start(t, options, program, append(args, "--paused")...)
	waitForFrame(s, 0)
	return s
}

func quit(t *testing.T, s *ptytest.Session) {
	t.Helper()
	s.Send("q")
	if status := s.Wait(); status != success {
		t.Errorf("exit status %d:\n%s", status, s.Screen())
	}
}

func TestTheMenuLeadsToPlayground(t *testing.T) {
	t.Parallel()
	s := ptytest.Start(t, ptytest.Options{}, "ecs-sandbox")
	s.WaitFor("▶ Start here", "playground", "orbits")
	s.Send(ptytest.Down, ptytest.Enter)
	s.WaitFor("World", "Systems", "Fixed steps", "Events")
	waitForMoreFrames(s, 2)
	quit(t, s)
}

func TestTheMenuOfAUsersProgramOpensOnItsSims(t *testing.T) {
	t.Parallel()
	s := ptytest.Start(t, ptytest.Options{}, "arcade")
	s.WaitUntil("its first sim, and no way into the course", func(screen string) bool {
		return strings.Contains(screen, "▶ playground") && !strings.Contains(screen, "Start here")
	})
	quit(t, s)
}

func TestLinesOpenTheSandboxAtAPosition(t *testing.T) {
	t.Parallel()
	s := ptytest.Start(t, roomy, "ecs-sandbox", "playground", "-e", "goto 60", "-e", "back 2")
	waitForFrame(s, 58)
	s.WaitFor("paused")
	quit(t, s)
}

func TestNoStepKeyOfABurstIsLost(t *testing.T) {
	t.Parallel()
	s := startPaused(t, ptytest.Options{}, "ecs-sandbox", "playground")
	s.Send(strings.Repeat(".", 500))
	waitForFrame(s, 500)
	s.Send(strings.Repeat("..,", 100), strings.Repeat(">", 5), strings.Repeat("<", 5), ".")
	waitForFrame(s, 601)
	quit(t, s)
}

func TestAHeldKeyWithTheKittyProtocol(t *testing.T) {
	t.Parallel()
	s := ptytest.Start(t, ptytest.Options{Kitty: true}, "probe")
	s.WaitFor("downs=0 ups=0;")
	s.Send(ptytest.KittyDown('d'))
	s.WaitFor("downs=1 ups=0;")
	waitForMoreFrames(s, 50) // longer than a guessed hold
	s.WaitFor("downs=1 ups=0;")
	s.Send(ptytest.KittyUp('d'))
	s.WaitFor("downs=1 ups=1;")
	quit(t, s)
}

func TestAHeldKeyWithoutIt(t *testing.T) {
	t.Parallel()
	s := ptytest.Start(t, ptytest.Options{}, "probe")
	s.WaitFor("downs=0 ups=0;")
	s.Send("d") // Repeats are told by real time, so package keymap tests them with a clock of its own.
	s.WaitFor("downs=1 ups=1;")
	quit(t, s)
}

func TestWhilePausedAKeyToggles(t *testing.T) {
	t.Parallel()
	s := startPaused(t, ptytest.Options{}, "probe")
	s.Send("d...")
	s.WaitFor("frame 3", "downs=1 ups=0;")
	s.Send("d.")
	s.WaitFor("frame 4", "downs=1 ups=1;")
	quit(t, s)
}

func TestAPasteIsOnlyText(t *testing.T) {
	t.Parallel()
	s := startPaused(t, ptytest.Options{}, "probe")
	s.Send(".:", ptytest.Paste("print 6 * 7000"), ptytest.Enter)
	s.WaitFor("42000")
	s.Send(ptytest.Paste("d...pq\n"))
	s.WaitFor(":d...pq")
	s.Send(escape, ".")
	s.WaitFor("frame 2", "paused", "downs=0 ups=0;")
	quit(t, s)
}

func TestResizingToNothingAndBack(t *testing.T) {
	t.Parallel()
	s := startPaused(t, ptytest.Options{}, "ecs-sandbox", "playground")
	sizes := [][2]int{{40, 10}, {3, 24}, {80, 2}, {1, 1}}
	for _, size := range sizes {
		written := len(s.Output())
		s.Resize(size[0], size[1])
		s.Send(".")
		s.WaitUntil("a new screen", func(string) bool { return len(s.Output()) > written })
	}
	s.Resize(80, 24)
	waitForFrame(s, len(sizes))
	s.WaitFor("World", "Systems", "Fixed steps", "Events")
	quit(t, s)
}

func TestQuittingDuringAFlood(t *testing.T) {
	t.Parallel()
	for name, flood := range map[string]string{"steps": ".", "sim keys": "wasd ", "mouse moves": "\x1b[<35;9;9M\x1b[<35;10;9M"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := ptytest.Start(t, ptytest.Options{}, "ecs-sandbox", "playground")
			waitForMoreFrames(s, 1)
			s.Flood(strings.Repeat(flood, 300)+"q", flood)
			if status := s.Wait(); status != success {
				t.Errorf("exit status %d", status)
			}
		})
	}
}

func TestASystemThatPanicsStopsOnlyItself(t *testing.T) {
	t.Parallel()
	s := startPaused(t, roomy, "probe")
	s.Send("x.")
	s.WaitFor("frame 1", "kaboom")
	s.Send("d.")
	s.WaitFor("frame 2", "downs=1")
	quit(t, s)
}

func TestASystemThatHangsIsNamedAndQuitStillWorks(t *testing.T) {
	t.Parallel()
	s := startPaused(t, roomy, "probe")
	before := strings.Count(s.WaitFor("hang"), "hang")
	s.Send("h.")
	s.WaitUntil("the system's name", func(screen string) bool { return strings.Count(screen, "hang") > before })
	quit(t, s)
}

func TestASilentTerminalIsAskedNothingThatWeWaitFor(t *testing.T) {
	t.Parallel()
	silent := ptytest.Options{Silent: true}
	help := ptytest.Start(t, silent, "ecs-sandbox", "--help")
	if help.Wait(); strings.Contains(help.Output(), "\x1b") {
		t.Errorf("--help wrote %q", help.Output())
	}
	s := startPaused(t, silent, "ecs-sandbox", "playground")
	s.Send(".")
	waitForFrame(s, 1)
	quit(t, s)
}

func TestSignalsRestoreTheTerminal(t *testing.T) {
	t.Parallel()
	for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP} {
		s := startPaused(t, ptytest.Options{}, "ecs-sandbox", "orbits")
		s.Signal(signal)
		if status := s.Wait(); status != interrupted {
			t.Errorf("%v: exit status %d", signal, status)
		}
	}
}

func TestCtrlZAndFgInTmux(t *testing.T) {
	t.Parallel()
	s := ptytest.StartShell(t, ptytest.Options{Width: 100, Height: 30})
	s.Send("ecs-sandbox playground --paused", ptytest.Enter)
	waitForFrame(s, 0)
	s.Send(ptytest.CtrlZ)
	s.WaitFor("Stopped")
	s.Send(`fg; echo "status $?"`, ptytest.Enter)
	waitForFrame(s, 0)
	s.Send("..")
	waitForFrame(s, 2)
	s.Send("q")
	s.WaitFor("status 0") // An earlier prompt shows before the program has written its last files.
}
