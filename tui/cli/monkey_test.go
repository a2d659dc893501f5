package cli

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"os"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/ptytest"
)

// TestMonkey types, clicks and resizes at random. It runs against the clock, so it is
// for a hunt, which MONKEY_TIME asks for: see docs/debugger-inside.md.
func TestMonkey(t *testing.T) {
	if os.Getenv("MONKEY_TIME") == "" {
		t.Skip("set MONKEY_TIME for a hunt")
	}
	t.Parallel()
	length, err := time.ParseDuration(os.Getenv("MONKEY_TIME"))
	if err != nil {
		t.Fatal(err)
	}
	seed, err := strconv.ParseUint(cmp.Or(os.Getenv("MONKEY_SEED"), "1"), 10, 64)
	if err != nil {
		t.Fatal(err)
	}
	for i, sim := range []string{"playground", writeWalker(t)} {
		t.Run([]string{"Go", "script"}[i], func(t *testing.T) {
			t.Parallel()
			home := t.TempDir()
			if err := saveSettings(home, monkeySettings); err != nil {
				t.Fatal(err)
			}
			// The monkey types faster than the race detector reads, and Ctrl+C waits behind all that.
			options := ptytest.Options{Kitty: i == 1, Patience: length / 2, Dir: t.TempDir(), Env: []string{
				"HOME=" + home, "XDG_CONFIG_HOME=" + home, "GORACE=halt_on_error=1 atexit_sleep_ms=0",
			}}
			s := ptytest.Start(t, options, "arcade", sim)
			t.Cleanup(func() {
				if t.Failed() {
					t.Logf("seed %d ended with %q", seed, tail(s.Output()))
				}
			})
			s.WaitFor("World")
			m := monkey{rand.New(rand.NewPCG(seed, uint64(i))), s, 80, 24}
			for end := time.Now().Add(length); time.Now().Before(end); {
				for range 40 {
					m.act()
				}
				m.waitForASignOfLife()
			}
			s.Send(ptytest.CtrlC)
			if status := s.Wait(); status != success {
				t.Errorf("exit status %d", status)
			}
		})
	}
}

type monkey struct {
	*rand.Rand
	session       *ptytest.Session
	width, height int
}

// The monkey cannot quit, by a key or by a click on the footer or the help. Nor can it save:
// random typing could name any path.
const monkeySettings = `
[keys]
quit = []
save = []
record = []
list.filter = "~"
`

var (
	monkeyLetters = []rune("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789 !\"#$%&'()*+,-.:;<=>?@[\\]^_`{|}~é界" +
		strings.Repeat("p.,<>[]\\|\t\r", 4))
	monkeyKeys = []string{
		ptytest.Up, ptytest.Down, ptytest.Left, ptytest.Right, ptytest.Enter, ptytest.Tab, ptytest.Focus, ptytest.Blur,
		escape, "\x1b[Z", "\x1b[H", "\x1b[F", "\x1b[5~", "\x1b[6~", "\x1b[3~", "\x1b[1;2A", "\x1b[1;2B", "\x7f",
		ptytest.Paste("a\tpaste\nof two lines"), ptytest.KittyDown('d'), ptytest.KittyUp('d'),
	}
	monkeyLines = []string{
		"goto 3", "step fixed 5", "back system 9", "break error", "break walk", "delete 1", "reverse", "diff", "spawn", "compare",
		"watch Time.elapsed", "despawn Player", "disable walk", "why Player.Transform.position.x", "query Transform",
		"step over", "back out", "locals", "visit Player.Transform.position.x",
		"set Player.Transform.position.x = 1e308 * 10", "set Camera.Camera.orthoSize = 0",
	}
)

func (m *monkey) act() {
	x, y := m.IntN(m.width), m.IntN(m.height)
	switch roll := m.IntN(100); {
	case roll < 50:
		m.session.Send(string(monkeyLetters[m.IntN(len(monkeyLetters))]))
	case roll < 75:
		m.session.Send(monkeyKeys[m.IntN(len(monkeyKeys))])
	case roll < 87:
		m.session.Send(ptytest.Click(x, y))
	case roll < 95: // a drag, a move, or the wheel
		m.session.Send(fmt.Sprintf("\x1b[<%d;%d;%dM", []int{32, 35, 64, 65}[m.IntN(4)], x+1, y+1))
	case roll < 98:
		m.session.Send(":", monkeyLines[m.IntN(len(monkeyLines))], ptytest.Enter)
	default:
		m.resize(1+m.IntN(160), 1+m.IntN(50))
	}
}

func (m *monkey) resize(width, height int) {
	m.width, m.height = width, height
	m.session.Resize(width, height)
}

// waitForASignOfLife changes the window's size, which always calls for a new screen.
func (m *monkey) waitForASignOfLife() {
	written := len(m.session.Output())
	m.resize(80+(m.width+1)%60, 24+m.IntN(20))
	m.session.WaitUntil("a new screen", func(string) bool { return len(m.session.Output()) > written })
	time.Sleep(20 * time.Millisecond) // so that some frames play
}

func tail(output string) string { return output[max(0, len(output)-8000):] }
