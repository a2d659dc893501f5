package terminal

import (
	"bytes"
	"fmt"
	"sync"
	"time"

	"github.com/gdamore/tcell/v2"
)

const (
	// tcell asks for the mildest level of the kitty keyboard protocol. We ask for
	// all of it, then what was granted, then for the background colour.
	tcellsRequest = "\x1b[>1u"
	ourRequest    = "\x1b[>31u" + "\x1b[?u" + "\x1b]11;?\x1b\\"
)

// tty sits between tcell and the device, and passes input through a [translator].
type tty struct {
	tcell.Tty
	lost func(error)

	translator translator
	ready      []byte

	// These last from one Start to the next Stop.
	input          chan []byte
	muting, parked chan struct{}
	draining       chan struct{}
	reading        sync.WaitGroup
}

func (t *tty) Start() error {
	if err := t.Tty.Start(); err != nil {
		return err
	}
	t.translator, t.ready = translator{}, nil
	t.input = make(chan []byte, 1)
	t.muting, t.parked, t.draining = make(chan struct{}), make(chan struct{}), make(chan struct{})
	t.reading.Go(t.readDevice)
	return nil
}

func (t *tty) readDevice() {
	for {
		chunk := make([]byte, 4096)
		n, err := t.Tty.Read(chunk)
		select {
		case <-t.muting:
			return
		default:
		}
		if err != nil {
			t.lost(fmt.Errorf("%w: reading the terminal: %w", ErrInterrupted, err))
			return
		}
		select {
		case t.input <- chunk[:n]:
		case <-t.muting:
			return
		}
	}
}

func (t *tty) Read(p []byte) (int, error) {
	for len(t.ready) == 0 {
		var silence <-chan time.Time
		if wait := t.translator.patience(); wait > 0 {
			silence = time.After(wait)
		}
		select {
		case chunk := <-t.input:
			t.ready = t.translator.feed(chunk)
		case <-silence:
			if len(t.input) == 0 {
				t.ready = t.translator.giveUp()
			}
		case <-t.muting:
			close(t.parked)
			<-t.draining
			return 0, nil
		}
	}
	n := copy(p, t.ready)
	// If tcell were kept waiting just after an Esc byte, it would take it for the key.
	if n > 1 && t.ready[n-1] == esc {
		n--
	}
	t.ready = t.ready[n:]
	return n, nil
}

func (t *tty) Write(p []byte) (int, error) {
	if !bytes.Contains(p, []byte(tcellsRequest)) {
		return t.Tty.Write(p)
	}
	if _, err := t.Tty.Write(bytes.Replace(p, []byte(tcellsRequest), []byte(ourRequest), 1)); err != nil {
		return 0, err
	}
	return len(p), nil
}

// mute ends the flow of input, and returns once tcell has taken the last of it.
func (t *tty) mute() {
	close(t.muting)
	<-t.parked
}

func (t *tty) Drain() error {
	close(t.draining)
	return t.Tty.Drain()
}

func (t *tty) Stop() error {
	t.reading.Wait()
	return t.Tty.Stop()
}
