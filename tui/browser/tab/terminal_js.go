package tab

import (
	"bytes"
	"io"
	"syscall/js"

	"github.com/gdamore/tcell/v2"
)

// A Terminal is the page's, as a [tcell.Tty].
type Terminal struct {
	input bytes.Buffer
	// arrived holds a token when there may be new input, and drained is closed when tcell wants no more.
	arrived, drained chan struct{}
	onResize         func()
	// unshown holds a token for each write that the page has not drawn yet. So a hidden tab, which draws little, also runs little.
	unshown chan struct{}
}

// NewTerminal begins to take the page's input.
func NewTerminal() *Terminal {
	t := &Terminal{arrived: make(chan struct{}, 1), unshown: make(chan struct{}, 8)}
	onInput := js.FuncOf(func(_ js.Value, args []js.Value) any {
		t.input.WriteString(args[0].String())
		select {
		case t.arrived <- struct{}{}:
		default:
		}
		return nil
	})
	onResize := js.FuncOf(func(js.Value, []js.Value) any {
		if t.onResize != nil {
			t.onResize()
		}
		return nil
	})
	onShown := js.FuncOf(func(js.Value, []js.Value) any {
		<-t.unshown
		return nil
	})
	page.Call("listen", onInput, onResize, onShown)
	return t
}

func (t *Terminal) Read(p []byte) (int, error) {
	for t.input.Len() == 0 {
		select {
		case <-t.arrived:
		case <-t.drained:
			return 0, io.EOF
		}
	}
	return t.input.Read(p)
}

func (t *Terminal) Write(p []byte) (int, error) {
	t.unshown <- struct{}{}
	output := js.Global().Get("Uint8Array").New(len(p))
	js.CopyBytesToJS(output, p)
	page.Call("show", output)
	return len(p), nil
}

// WindowSize implements [tcell.Tty].
func (t *Terminal) WindowSize() (tcell.WindowSize, error) {
	return tcell.WindowSize{Width: page.Get("columns").Int(), Height: page.Get("rows").Int()}, nil
}

// NotifyResize implements [tcell.Tty].
func (t *Terminal) NotifyResize(onResize func()) { t.onResize = onResize }

// Start implements [tcell.Tty].
func (t *Terminal) Start() error {
	t.drained = make(chan struct{})
	return nil
}

// Drain implements [tcell.Tty].
func (t *Terminal) Drain() error {
	close(t.drained)
	return nil
}

// Stop implements [tcell.Tty].
func (t *Terminal) Stop() error { return nil }

// Close implements [tcell.Tty].
func (t *Terminal) Close() error { return nil }
