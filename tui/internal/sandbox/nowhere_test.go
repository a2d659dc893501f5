package sandbox

import (
	"io"
	"testing"

	"github.com/gdamore/tcell/v2"
)

// screenToNowhere returns a real tcell screen that writes to nowhere.
func screenToNowhere(b *testing.B, width, height int) tcell.Screen {
	b.Setenv("TERM", "xterm-256color")
	b.Setenv("COLORTERM", "truecolor")
	b.Setenv("LC_ALL", "C.UTF-8")
	b.Setenv("NO_COLOR", "")
	screen, err := tcell.NewTerminfoScreenFromTty(nowhere{width, height})
	if err == nil {
		err = screen.Init()
	}
	if err != nil {
		b.Fatal(err)
	}
	b.Cleanup(screen.Fini)
	return screen
}

type nowhere struct{ width, height int }

func (nowhere) Start() error                { return nil }
func (nowhere) Stop() error                 { return nil }
func (nowhere) Drain() error                { return nil }
func (nowhere) Close() error                { return nil }
func (nowhere) NotifyResize(func())         {}
func (nowhere) Read([]byte) (int, error)    { return 0, io.EOF }
func (nowhere) Write(p []byte) (int, error) { return len(p), nil }

func (n nowhere) WindowSize() (tcell.WindowSize, error) {
	return tcell.WindowSize{Width: n.width, Height: n.height}, nil
}
