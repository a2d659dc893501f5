package ptytest

import (
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/creack/pty"
)

// What a terminal sends for some keys, and for a change of focus.
const (
	Up    = "\x1b[A"
	Down  = "\x1b[B"
	Right = "\x1b[C"
	Left  = "\x1b[D"
	Enter = "\r"
	Tab   = "\t"
	Esc   = "\x1b"
	CtrlC = "\x03"
	CtrlZ = "\x1a"
	Focus = "\x1b[I"
	Blur  = "\x1b[O"
)

// KittyDown is the kitty protocol's report that a key without Shift went down.
func KittyDown(key rune) string { return fmt.Sprintf("\x1b[%d;;%[1]du", key) }

// KittyUp is its report that the key came up.
func KittyUp(key rune) string { return fmt.Sprintf("\x1b[%d;1:3u", key) }

// Click is a press and a release of the left button, on a cell counted from 0.
func Click(x, y int) string { return fmt.Sprintf("\x1b[<0;%d;%dM\x1b[<0;%[1]d;%[2]dm", x+1, y+1) }

// Paste is text as a terminal pastes it.
func Paste(text string) string { return "\x1b[200~" + text + "\x1b[201~" }

// Send types its arguments in one write.
func (s *Session) Send(input ...string) {
	s.t.Helper()
	_, err := io.WriteString(s.pty, strings.Join(input, ""))
	s.must(err)
}

// Flood types first, and then input over and over until the program ends.
func (s *Session) Flood(first, input string) {
	burst := strings.Repeat(input, 1+1024/len(input))
	go func() {
		_, err := io.WriteString(s.pty, first+burst)
		for err == nil {
			select {
			case <-s.gone: // the echo of a flood would keep the output from ever ending
				return
			default:
				_, err = io.WriteString(s.pty, burst)
			}
		}
	}()
}

// Resize changes the size of the window.
func (s *Session) Resize(width, height int) {
	s.t.Helper()
	s.mu.Lock()
	// The emulator keeps its rows. It would panic at output that is still under way, and scrolls some that it has lost.
	s.emulator.Resize(max(width, 1), max(height, s.emulator.Height()))
	s.mu.Unlock()
	s.must(pty.Setsize(s.pty, &pty.Winsize{Cols: uint16(width), Rows: uint16(height)}))
}

// Signal sends the program a signal.
func (s *Session) Signal(signal os.Signal) {
	s.t.Helper()
	s.must(s.cmd.Process.Signal(signal))
}

// Pid returns the program's process id.
func (s *Session) Pid() int { return s.cmd.Process.Pid }
