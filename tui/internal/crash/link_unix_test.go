//go:build unix

package crash

import (
	"io"
	"os"
	"sync"
	"testing"

	"github.com/charmbracelet/x/term"
	"github.com/creack/pty"
	"golang.org/x/sys/unix"
)

func openTerminal(t *testing.T) *os.File {
	screen, terminal, err := pty.Open()
	if err != nil {
		t.Skip("no pseudo-terminals here")
	}
	t.Cleanup(func() { terminal.Close(); screen.Close() })
	go func() { _, _ = io.Copy(io.Discard, screen) }()
	return terminal
}

func modesOf(t *testing.T, terminal *os.File) term.State {
	modes, err := term.GetState(terminal.Fd())
	if err != nil {
		t.Fatal(err)
	}
	return *modes
}

// After kill -9 of the watcher, the sandbox gets a hang-up too, and two goroutines restore the terminal.
func TestTwoWhoRestoreTheTerminalAtOnceLeaveItCooked(t *testing.T) {
	terminal := openTerminal(t)
	cooked, restore := modesOf(t, terminal), saveModes(terminal, terminal)
	for round := range 5000 {
		_, _ = term.MakeRaw(terminal.Fd())
		var both sync.WaitGroup
		both.Go(restore)
		both.Go(func() {
			for range round % 16 {
				modesOf(t, terminal)
			}
			_ = term.Restore(terminal.Fd(), &cooked)
		})
		both.Wait()
		if modesOf(t, terminal) != cooked {
			t.Fatalf("it was left raw in round %d", round)
		}
	}
}

func TestOnlyARawTerminalIsRestored(t *testing.T) {
	terminal := openTerminal(t)
	cooked, restore := modesOf(t, terminal), saveModes(terminal, terminal)
	_, _ = term.MakeRaw(terminal.Fd())
	if restore(); modesOf(t, terminal) != cooked {
		t.Error("it was left raw")
	}
	atPrompt := cooked
	atPrompt.Lflag &^= unix.ICANON | unix.ECHO
	_ = term.Restore(terminal.Fd(), &atPrompt)
	if restore(); modesOf(t, terminal) != atPrompt {
		t.Error("the modes of the shell's prompt were replaced")
	}
}
