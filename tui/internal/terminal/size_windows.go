package terminal

import (
	"os"

	"github.com/gdamore/tcell/v2"
	"golang.org/x/term"
)

// WindowSize asks the console each time. tcell's own answer begins as the size of the
// whole scrollback, and misses a resize while an editor has the terminal.
func (*tty) WindowSize() (tcell.WindowSize, error) {
	width, height, err := term.GetSize(int(os.Stdout.Fd()))
	return tcell.WindowSize{Width: width, Height: height}, err
}
