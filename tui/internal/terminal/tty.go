package terminal

import (
	"fmt"
	"time"

	"github.com/gdamore/tcell/v2"
)

// readSize is what tcell reads at a time. On Windows its Read waits to fill the buffer
// for as long as input keeps coming, so a larger one would delay the keys.
const readSize = 128

// tty sits between tcell and the device, and passes input through a [translator].
type tty struct {
	tcell.Tty
	lost func(error)
	// negotiates is set if the terminal may be asked for the kitty protocol.
	negotiates bool
	negotiated time.Time

	translator translator
	ready      []byte

	// These last from one Start to the next Stop.
	input   chan []byte
	answers answers
	// Each is closed at one stage of giving the terminal back, in this order.
	muting, parked, draining, stopping, readerDone chan struct{}
}

func (t *tty) Start() error {
	if err := t.Tty.Start(); err != nil {
		return err
	}
	t.translator, t.ready = translator{}, nil
	t.input, t.answers = make(chan []byte, 1), newAnswers()
	for _, stage := range []*chan struct{}{&t.muting, &t.parked, &t.draining, &t.stopping, &t.readerDone} {
		*stage = make(chan struct{})
	}
	go t.readDevice()
	return nil
}

// readDevice goes on after mute, when it only looks for the terminal's last answer.
func (t *tty) readDevice() {
	defer close(t.readerDone)
	for {
		chunk := make([]byte, readSize)
		n, err := t.Tty.Read(chunk)
		select {
		case <-t.stopping:
			return
		default:
		}
		if err != nil {
			t.lost(fmt.Errorf("%w: reading the terminal: %w", ErrInterrupted, err))
			return
		}
		t.answers.find(chunk[:n])
		select {
		case t.input <- chunk[:n]:
		case <-t.muting:
		}
	}
}

func (t *tty) Read(p []byte) (int, error) {
	for len(t.ready) == 0 {
		var silence <-chan time.Time
		if wait := t.translator.timeout(); wait > 0 {
			silence = time.After(wait)
		}
		select {
		case chunk := <-t.input:
			t.ready = t.translator.feed(chunk)
		case <-silence:
			if len(t.input) == 0 {
				t.ready = t.translator.flush()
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

// mute ends the flow of input, and returns once tcell has taken the last of it.
func (t *tty) mute() {
	t.request(leaveProtocol)
	close(t.muting)
	<-t.parked
}

// Drain wakes tcell's reader. Our own goes on until Stop.
func (t *tty) Drain() error {
	close(t.draining)
	return nil
}

// Stop comes after tcell has switched off the last of the terminal's reports.
func (t *tty) Stop() error {
	t.awaitLastReports()
	close(t.stopping)
	_ = t.Tty.Drain() // it fails only if the terminal is gone, which also ends the reader
	<-t.readerDone
	return t.Tty.Stop()
}
