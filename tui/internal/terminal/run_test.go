package terminal

import (
	"context"
	"fmt"
	"image/color"
	"os"
	"strings"
	"syscall"
	"testing"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/ecs-sandbox/ecs-sandbox/keymap"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/canvas"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/ptytest"
)

// TestMain lets the test binary stand in for the program on the terminal.
func TestMain(m *testing.M) {
	switch os.Args[len(os.Args)-1] {
	case "probe":
		err := Run(context.Background(), func(t *Terminal) tea.Model { return &probe{terminal: t} })
		if err != nil {
			fmt.Println(err)
			os.Exit(1)
		}
	case "print-term":
		fmt.Printf("TERM is %s.\n", os.Getenv("TERM"))
	default:
		m.Run()
	}
}

// probe is a model that shows what it has received, and misbehaves on request.
type probe struct {
	terminal      *Terminal
	width, height int
	digits        int // how many have come in the order 0 to 9, over and over
	log           []string
}

func (p *probe) Init() tea.Cmd { return nil }
func (p *probe) View() string  { return "" }

func (p *probe) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	var cmd tea.Cmd
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		p.width, p.height = msg.Width, msg.Height
	case keymap.Stroke:
		if msg.Text == fmt.Sprint(p.digits%10) {
			p.digits++
			return p, nil
		}
		p.log = append(p.log, fmt.Sprintf("%v", msg))
		cmd = p.obey(msg.Name)
	case BackgroundMsg:
		p.log = append(p.log, fmt.Sprintf("background %06x", uint32(msg)&0xffffff))
	case PasteMsg:
		p.log = append(p.log, fmt.Sprintf("pasted %q", msg))
	default:
		p.log = append(p.log, fmt.Sprintf("%T%v", msg, msg))
	}
	p.log = p.log[max(0, len(p.log)-12):]
	c := canvas.New(p.width, p.height)
	c.Print(0, 0, fmt.Sprintf("size %dx%d, %d digits, unicode %v.", p.width, p.height, p.digits, p.terminal.Unicode()),
		canvas.Style{FG: canvas.Hex(0x102030)})
	c.Draw(0, 1, strings.Join(p.log, "\n"))
	p.terminal.Show(c)
	return p, cmd
}

func explode() tea.Msg { panic("boom") }

func (p *probe) obey(key string) tea.Cmd {
	idle := func() tea.Msg { return nil }
	switch key {
	case "q":
		return tea.Quit
	case "ctrl+z":
		return Suspend
	case "U":
		explode()
	case "C":
		return explode
	case "B":
		return tea.Batch(idle, tea.Sequence(idle, explode))
	case "G":
		p.terminal.Go(func() { explode() })
	case "H":
		fmt.Print("hanging")
		time.Sleep(time.Hour)
	}
	return nil
}

func self(t *testing.T) string {
	t.Helper()
	program, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	return program
}

func startProbe(t *testing.T, options ptytest.Options) *ptytest.Session {
	t.Helper()
	t.Parallel()
	options.Env = append(options.Env, "GORACE=atexit_sleep_ms=0")
	s := ptytest.Start(t, options, self(t), "probe")
	s.WaitFor("size 80x24")
	return s
}

func quit(t *testing.T, s *ptytest.Session) {
	t.Helper()
	s.Send("q")
	if status := s.Wait(); status != 0 {
		t.Errorf("exit status %d:\n%s", status, s.Screen())
	}
}

func TestABurstOfKeysArrivesWholeAndInOrder(t *testing.T) {
	s := startProbe(t, ptytest.Options{})
	s.Send(strings.Repeat("0123456789", 500), "x")
	s.WaitFor("5000 digits")
	quit(t, s)
}

func TestKittyReportsReleases(t *testing.T) {
	s := startProbe(t, ptytest.Options{Kitty: true})
	s.WaitFor("KeyReleasesMsg")
	s.Send(ptytest.KittyDown('d'), ptytest.KittyUp('d'))
	s.WaitFor("{d KeyD d 1}\n{ KeyD  3}")
	quit(t, s)
}

func TestReleasesAreAskedOfTerminalsThatAreNotCalledXterm(t *testing.T) {
	for _, name := range []string{"foot", "alacritty-direct"} {
		t.Run(name, func(t *testing.T) {
			s := startProbe(t, ptytest.Options{Kitty: true, Env: []string{"TERM=" + name}})
			s.WaitFor("KeyReleasesMsg")
			quit(t, s)
		})
	}
}

func TestAReleaseOnItsWayIsNotLeftForTheShell(t *testing.T) {
	t.Parallel()
	// The emulator stays silent, and the test gives each answer when a slow link would.
	const answer = "\x1b[?62c"
	s := ptytest.Start(t, ptytest.Options{Silent: true}, "sh", "-c", `"$0" probe; echo ready; read line; echo "got <$line>"`, self(t))
	s.WaitFor("size 80x24")
	s.Send(kittyOn, answer, ptytest.KittyDown('q'))
	s.WaitUntil("the last question", func(string) bool {
		_, afterLeaving, _ := strings.Cut(s.Output(), leaveProtocol)
		return strings.Contains(afterLeaving, askAttributes)
	})
	s.Send(ptytest.KittyUp('q'), answer)
	s.WaitFor("ready")
	s.Send("ls", ptytest.Enter)
	s.WaitFor("got <ls>")
}

func TestMouseFocusPasteAndEsc(t *testing.T) {
	s := startProbe(t, ptytest.Options{Background: color.RGBA{0xfd, 0xf6, 0xe3, 0xff}})
	s.WaitFor("background fdf6e3")
	s.Send(ptytest.Click(3, 4), ptytest.Blur, ptytest.Paste("q\r\nU"), ptytest.Esc)
	s.WaitFor("{1 MouseLeft 3 4 0 0}", "{2 MouseLeft 3 4 0 0}", "BlurMsg", `pasted "q\nU"`, "{esc Escape  0}")
	quit(t, s)
}

func TestResizingDownToOneCellAndBack(t *testing.T) {
	s := startProbe(t, ptytest.Options{})
	s.Resize(1, 1)
	s.Resize(100, 30)
	s.WaitFor("size 100x30")
	quit(t, s)
}

func TestQuittingDuringAFlood(t *testing.T) {
	for _, flood := range []string{"x", "\x1b[<35;5;5M", "\xff\x1b"} {
		t.Run(fmt.Sprintf("%q", flood), func(t *testing.T) {
			s := startProbe(t, ptytest.Options{})
			s.Flood(strings.Repeat(flood, 300)+" q", flood)
			if status := s.Wait(); status != 0 {
				t.Errorf("exit status %d", status)
			}
		})
	}
}

func TestAPanicIsPrintedOnTheRestoredScreen(t *testing.T) {
	for place, key := range map[string]string{"Update": "U", "command": "C", "batch": "B", "goroutine": "G"} {
		t.Run(place, func(t *testing.T) {
			s := startProbe(t, ptytest.Options{})
			s.Send(key)
			status := s.Wait()
			_, after, _ := strings.Cut(s.Output(), "\x1b[?1049l")
			if status != 1 || !strings.Contains(after, "panic: boom") || !strings.Contains(after, "terminal.explode") {
				t.Errorf("exit status %d after %q", status, after)
			}
		})
	}
}

func TestSignalsRestoreTheTerminal(t *testing.T) {
	for _, signal := range []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT} {
		t.Run(signal.String(), func(t *testing.T) {
			s := startProbe(t, ptytest.Options{})
			s.Signal(signal)
			s.Wait()
			s.WaitFor("interrupted: " + signal.String())
		})
	}
}

func TestASignalEndsAStuckModel(t *testing.T) {
	s := startProbe(t, ptytest.Options{})
	s.Send("H")
	s.WaitFor("hanging")
	s.Signal(syscall.SIGTERM)
	s.Wait()
	s.WaitFor("interrupted")
}

func TestSuspendAndResumeInTmux(t *testing.T) {
	t.Parallel()
	s := ptytest.StartShell(t, ptytest.Options{})
	s.Send("'", self(t), "' probe", ptytest.Enter)
	s.WaitFor("size 80x23")
	s.Send(ptytest.CtrlZ)
	s.WaitFor("Stopped")
	s.Send(`fg; echo "status $?"`, ptytest.Enter)
	s.WaitFor("size 80x23", "ResumeMsg")
	s.Send(ptytest.Click(3, 4))
	s.WaitFor("MouseLeft 3 4")
	s.Send("q")
	s.WaitFor("status 0")
}

func TestSuspendWithoutAShellCarriesOn(t *testing.T) {
	s := startProbe(t, ptytest.Options{})
	s.Send(ptytest.CtrlZ)
	s.WaitFor("size 80x24", "ResumeMsg")
	quit(t, s)
}

func TestStartingAsksTheTerminalNothing(t *testing.T) {
	t.Parallel()
	s := ptytest.Start(t, ptytest.Options{Silent: true}, self(t), "print-term")
	s.Wait()
	if got, want := s.Output(), "TERM is xterm-256color.\r\n"; got != want {
		t.Errorf("wrote %q, want %q", got, want)
	}
}

func TestUnusualTerminals(t *testing.T) {
	for env, want := range map[string]string{
		"TERM=not-installed":      "unicode true",
		"TERM=":                   "unicode true",
		"TERM=vt100":              "unicode true",
		"LC_ALL=C":                "unicode false",
		"LC_ALL=de_DE.ISO-8859-1": "unicode false",
	} {
		t.Run(env, func(t *testing.T) {
			s := startProbe(t, ptytest.Options{Silent: true, Env: []string{env}})
			s.Send(ptytest.Up)
			s.WaitFor(want, "ArrowUp")
			quit(t, s)
		})
	}
}

func TestColour(t *testing.T) {
	for env, want := range map[string]string{"CI=1": "\x1b[38;2;16;32;48m", "COLORTERM=": "\x1b[38;5;", "NO_COLOR=1": ""} {
		t.Run(env, func(t *testing.T) {
			s := startProbe(t, ptytest.Options{Env: []string{env}})
			quit(t, s)
			output := s.Output()
			colored := strings.Contains(output, "\x1b[38;")
			if !strings.Contains(output, want) || colored != (want != "") || strings.Contains(output, "\x1b[7m") {
				t.Errorf("wrote %q", output)
			}
		})
	}
}

func TestADumbTerminalIsRefused(t *testing.T) {
	t.Parallel()
	s := ptytest.Start(t, ptytest.Options{Env: []string{"TERM=dumb"}}, self(t), "probe")
	s.WaitFor(ErrNoTerminal.Error())
}
