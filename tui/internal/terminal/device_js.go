package terminal

import (
	"github.com/gdamore/tcell/v2"

	"github.com/ecs-sandbox/ecs-sandbox/tui/browser/tab"
)

// Available is true, since the page is a terminal.
func Available() bool { return true }

func openDevice() (tcell.Tty, error) { return tab.NewTerminal(), nil }
