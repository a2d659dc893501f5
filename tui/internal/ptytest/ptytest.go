// Package ptytest runs a program on a pseudo-terminal with an emulator at the
// other end, so that a test can type and look as a person would.
package ptytest

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"image/color"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/vt"
	"github.com/creack/pty"
	"golang.org/x/term"
)

// timeout is generous, because only a failing test waits it out.
const timeout = 30 * time.Second

// A program writes these around each screen that it draws.
const beginScreen, endScreen = "\x1b[?2026h", "\x1b[?2026l"

// Options describes the terminal. The zero value is an xterm of 80×24.
type Options struct {
	Width, Height int
	Kitty         bool        // it has the kitty keyboard protocol
	Silent        bool        // it answers no question
	Background    color.Color // black if nil
	Env           []string    // on top of a clean locale and an empty config folder
	Dir           string
	// Patience is added to every wait, for a program that has much to work off.
	Patience time.Duration
}

// A Session is a running program and its terminal.
type Session struct {
	t        testing.TB
	cmd      *exec.Cmd
	pty      *os.File
	cooked   term.State
	patience time.Duration
	gone     chan struct{} // closed once the program has ended
	exited   chan struct{} // closed once its output is in, too

	mu       sync.Mutex
	emulator *vt.Emulator
	output   bytes.Buffer
	shown    int // how much of the output the emulator has
	changed  chan struct{}
}

// Build compiles a main package into dir and returns the program's path. Call it
// once, from TestMain.
func Build(dir, pkg string) (string, error) {
	program := filepath.Join(dir, "program")
	if output, err := exec.Command("go", "build", "-o", program, pkg).CombinedOutput(); err != nil {
		return "", fmt.Errorf("building %s: %w\n%s", pkg, err, output)
	}
	return program, nil
}

// Start runs a program, and kills it when the test ends. It skips the test where
// there are no pseudo-terminals.
func Start(t testing.TB, options Options, program string, args ...string) *Session {
	t.Helper()
	catchIgnoredSignals()
	width, height := cmp.Or(options.Width, 80), cmp.Or(options.Height, 24)
	s := &Session{
		t: t, cmd: exec.Command(program, args...), emulator: vt.NewEmulator(width, height),
		patience: timeout + options.Patience, gone: make(chan struct{}), exited: make(chan struct{}), changed: make(chan struct{}, 1),
	}
	s.cmd.Dir = options.Dir
	s.cmd.Env = slices.Concat(os.Environ(), CleanEnv(t), options.Env)
	if options.Background != nil {
		s.emulator.SetBackgroundColor(options.Background)
	}
	if options.Kitty {
		s.emulator.RegisterCsiHandler(ansi.Command('?', 0, 'u'), func(ansi.Params) bool {
			_, _ = io.WriteString(s.emulator.InputPipe(), "\x1b[?31u")
			return true
		})
	}

	// The modes of an unused terminal are those that the program's has at first.
	unused, itsEnd, err := pty.Open()
	if errors.Is(err, pty.ErrUnsupported) {
		t.Skip("no pseudo-terminals here")
	}
	s.must(err)
	s.pty = unused
	s.cooked = s.state()
	s.must(errors.Join(unused.Close(), itsEnd.Close()))
	s.pty, err = pty.StartWithSize(s.cmd, &pty.Winsize{Cols: uint16(width), Rows: uint16(height)})
	s.must(err)

	go func() {
		defer close(s.gone)
		_ = s.cmd.Wait() // Wait reports the status
	}()
	go s.answer(options.Silent)
	go s.watch()
	t.Cleanup(func() {
		_ = s.cmd.Process.Kill()
		<-s.exited
		_ = s.pty.Close()
	})
	return s
}

// catchIgnoredSignals lets a program get every signal, even if the tests run under nohup or in the
// background. A child inherits the signals that its parent ignores, but not those that it catches.
func catchIgnoredSignals() {
	for _, s := range []os.Signal{syscall.SIGINT, syscall.SIGHUP} {
		if signal.Ignored(s) {
			signal.Notify(make(chan os.Signal, 1), s)
		}
	}
}

// CleanEnv returns variables that hide the user's own terminal, settings and kept runs.
func CleanEnv(t testing.TB) []string {
	return []string{
		"TERM=xterm-256color", "COLORTERM=truecolor", "LC_ALL=C.UTF-8", "NO_COLOR=", "CI=", "COLUMNS=", "LINES=",
		"HOME=" + t.TempDir(), "XDG_CONFIG_HOME=" + t.TempDir(), "XDG_STATE_HOME=" + t.TempDir(),
	}
}

// answer passes on the emulator's replies. It blocks unless someone reads them.
func (s *Session) answer(silent bool) {
	if !silent {
		_, _ = io.Copy(s.pty, s.emulator)
	}
	_, _ = io.Copy(io.Discard, s.emulator)
}

func (s *Session) watch() {
	defer close(s.exited)
	s.readOutput()
	<-s.gone
	// Linux can report the end while the last output is still on its way.
	s.readOutput()
	if replies, ok := s.emulator.InputPipe().(io.Closer); ok {
		_ = replies.Close()
	}
}

func (s *Session) readOutput() {
	chunk := make([]byte, 32<<10)
	for {
		n, err := s.pty.Read(chunk)
		s.mu.Lock()
		s.output.Write(chunk[:n])
		s.showWholeScreens()
		s.mu.Unlock()
		select {
		case s.changed <- struct{}{}:
		default:
		}
		if err != nil {
			return
		}
	}
}

// showWholeScreens holds back a screen that the program is still drawing, as a terminal with
// synchronized output does. So a test never sees a new header above old panels.
func (s *Session) showWholeScreens() {
	output := s.output.Bytes()
	if begin := bytes.LastIndex(output, []byte(beginScreen)); begin >= 0 && !bytes.Contains(output[begin:], []byte(endScreen)) {
		output = output[:max(begin, s.shown)]
	}
	_, _ = s.emulator.Write(output[s.shown:])
	s.shown = len(output)
}

// Screen returns the text on the screen.
func (s *Session) Screen() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.emulator.String()
}

// Output returns every byte that the program has written.
func (s *Session) Output() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.output.String()
}

// WaitFor waits until the screen shows all of the texts, and returns it.
func (s *Session) WaitFor(texts ...string) string {
	s.t.Helper()
	return s.WaitUntil(fmt.Sprintf("%q", texts), func(screen string) bool {
		return !slices.ContainsFunc(texts, func(text string) bool { return !strings.Contains(screen, text) })
	})
}

// WaitUntil waits until the screen passes a test, and returns it.
func (s *Session) WaitUntil(what string, ready func(screen string) bool) string {
	s.t.Helper()
	deadline := time.After(s.patience)
	for over := false; ; {
		screen := s.Screen()
		if ready(screen) {
			return screen
		}
		if over {
			s.t.Fatalf("never saw %s on this screen:\n%s", what, screen)
		}
		select {
		case <-s.changed:
		case <-s.exited:
			over = true
		case <-deadline:
			over = true
		}
	}
}

// Wait waits for the program to end, checks that it left the terminal as it
// found it, and returns its exit status.
func (s *Session) Wait() int {
	s.t.Helper()
	select {
	case <-s.exited:
	case <-time.After(s.patience):
		s.t.Fatalf("the program did not end:\n%s", s.Screen())
	}
	if s.state() != s.cooked {
		s.t.Error("the terminal was left raw")
	}
	output := s.Output()
	for _, mode := range modes {
		if strings.LastIndex(output, mode.on) > strings.LastIndex(output, mode.off) {
			s.t.Errorf("the terminal was left with %s", mode.name)
		}
	}
	return s.cmd.ProcessState.ExitCode()
}

// ProcessorTime returns how much of it the program and its children have used. Call it after Wait.
func (s *Session) ProcessorTime() time.Duration {
	return s.cmd.ProcessState.UserTime() + s.cmd.ProcessState.SystemTime()
}

var modes = []struct{ name, on, off string }{
	{"the alternate screen", "\x1b[?1049h", "\x1b[?1049l"},
	{"a hidden cursor", "\x1b[?25l", "\x1b[?25h"},
	{"mouse reports", "\x1b[?1003h", "\x1b[?1003l"},
	{"focus reports", "\x1b[?1004h", "\x1b[?1004l"},
	{"bracketed paste", "\x1b[?2004h", "\x1b[?2004l"},
	{"the kitty protocol", "\x1b[>31u", "\x1b[<u"},
}

func (s *Session) state() term.State {
	s.t.Helper()
	state, err := term.GetState(int(s.pty.Fd()))
	s.must(err)
	return *state
}

func (s *Session) must(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}
