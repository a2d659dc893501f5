// Package terminal runs a Bubble Tea model on a terminal that tcell owns, and
// gives the terminal back in good order however the run ends.
//
// Besides its own messages, the model receives, in the order they happened:
// keymap.Stroke, keymap.Gesture, [PasteMsg], [KeyReleasesMsg], [BackgroundMsg],
// tea.WindowSizeMsg (always first), tea.FocusMsg and tea.BlurMsg. Its View is
// never shown: it draws by calling [Terminal.Show].
package terminal

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"strings"
	"sync"

	"github.com/gdamore/tcell/v2"
	"github.com/gdamore/tcell/v2/terminfo"

	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/canvas"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/terminal/dumbinit"
)

func init() { dumbinit.Restore() }

// ErrNoTerminal means that input or output is not a terminal that can show a screen.
var ErrNoTerminal = errors.New("there is no terminal to draw on")

// A Terminal is the model's way to the screen.
type Terminal struct {
	screen tcell.Screen
	tty    *tty
	events chan tcell.Event
	stop   context.CancelCauseFunc

	mu      sync.Mutex
	display *canvas.Display
	// released is set while the shell has the terminal, when tcell's Show would hang.
	released bool
}

func newTerminal(stop context.CancelCauseFunc) (*Terminal, error) {
	if !Available() {
		return nil, ErrNoTerminal
	}
	device, err := openDevice()
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrNoTerminal, err)
	}
	info, err := lookUpTerminfo()
	if err != nil {
		return nil, err
	}
	t := &Terminal{events: make(chan tcell.Event), stop: stop, released: true}
	t.tty = &tty{Tty: device, lost: stop, negotiates: takesRequests(info)}
	t.screen, err = tcell.NewTerminfoScreenFromTtyTerminfo(t.tty, info)
	return t, err
}

// takesRequests reports whether a terminal is modern enough to ignore a request that
// it does not know. tcell's own test leaves out some that are, such as foot.
func takesRequests(info *terminfo.Terminfo) bool {
	hasExtensions := info.XTermLike || info.Mouse != ""
	return hasExtensions && !strings.Contains(info.Name, "linux") && runtime.GOOS != "windows"
}

func (t *Terminal) takeOver() error {
	t.mu.Lock()
	defer t.mu.Unlock()
	tcell.SetEncodingFallback(tcell.EncodingFallbackASCII)
	if err := t.screen.Init(); err != nil {
		return err
	}
	t.screen.EnableMouse()
	t.screen.EnablePaste()
	t.screen.EnableFocus()
	t.tty.negotiate()
	t.display, t.released = canvas.NewDisplay(t.screen), false
	go t.screen.ChannelEvents(t.events, nil)
	return nil
}

// lookUpTerminfo falls back on xterm if the terminal's own description is not installed.
func lookUpTerminfo() (*terminfo.Terminfo, error) {
	name := os.Getenv("TERM")
	if runtime.GOOS == "windows" {
		name = "xterm-truecolor"
	}
	if info, err := tcell.LookupTerminfo(name); err == nil {
		return info, nil
	}
	return tcell.LookupTerminfo("xterm-256color")
}

// Colorless reports whether the terminal has no colours, or NO_COLOR forbids them.
func (t *Terminal) Colorless() bool { return t.screen.Colors() == 0 }

// Unicode reports whether the user's locale allows more than ASCII.
func (t *Terminal) Unicode() bool {
	return strings.HasPrefix(strings.ToLower(t.screen.CharacterSet()), "utf")
}

// Show puts a canvas on the screen. It writes only what has changed.
func (t *Terminal) Show(c canvas.Canvas) {
	t.ifOwned(func() { t.display.Show(c) })
}

// Redraw paints the whole screen again, over whatever another program wrote on it.
func (t *Terminal) Redraw() { t.ifOwned(t.screen.Sync) }

// ifOwned does nothing while the shell has the terminal.
func (t *Terminal) ifOwned(draw func()) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if !t.released {
		draw()
	}
}

// release hands the terminal back to the shell. tcell waits for its goroutines
// to end, and under a flood of input they wait for room in their queues: so stop
// the flood, and empty the queues meanwhile.
func (t *Terminal) release() {
	t.ifOwned(func() {
		t.released = true
		done := make(chan struct{})
		go func() {
			defer close(done)
			t.tty.mute()
			_ = t.screen.Suspend() // never fails
		}()
		for {
			select {
			case <-t.events:
			case <-done:
				return
			}
		}
	})
}

// lend gives the terminal to the shell or another program, and takes it back once wait returns.
func (t *Terminal) lend(wait func()) {
	t.release()
	wait()

	t.mu.Lock()
	defer t.mu.Unlock()
	if err := t.screen.Resume(); err != nil {
		t.stop(fmt.Errorf("taking the terminal back: %w", err))
		return
	}
	t.tty.negotiate()
	t.released = false
	t.display.Forget()
	t.screen.Sync()
}

func (t *Terminal) close() {
	t.release()
	t.screen.Fini()
}
