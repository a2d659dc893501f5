//go:build !js

package terminal

import (
	"os"

	"github.com/gdamore/tcell/v2"
	"golang.org/x/term"
)

// Available reports whether the program was started on a terminal.
func Available() bool {
	return term.IsTerminal(int(os.Stdin.Fd())) && term.IsTerminal(int(os.Stdout.Fd())) && os.Getenv("TERM") != "dumb"
}

func openDevice() (tcell.Tty, error) { return tcell.NewDevTty() }
