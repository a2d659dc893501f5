package terminal

import (
	"io"
	"regexp"
	"time"
)

const (
	// tcell asks for the mildest level of the kitty keyboard protocol, if it asks at all.
	// A terminal keeps a stack of levels, so ours goes on top.
	enterProtocol = "\x1b[>31u"
	leaveProtocol = "\x1b[<u"

	askProtocol   = "\x1b[?u"
	askBackground = "\x1b]11;?\x1b\\"
	// Nearly every terminal answers askAttributes, and does so after all that it has sent before.
	askAttributes = "\x1b[c"

	// answerTimeout allows for a slow link.
	answerTimeout = time.Second
)

var attributesAnswer = regexp.MustCompile(`\x1b\[\?[0-9;]*c`)

// answers finds the terminal's answers to askAttributes in the input.
type answers struct {
	found chan struct{}
	// tail is the end of the input so far, in which an answer may have begun.
	tail []byte
}

func newAnswers() answers { return answers{found: make(chan struct{}, 2)} }

func (a *answers) find(chunk []byte) {
	a.tail = append(a.tail, chunk...)
	for at := attributesAnswer.FindIndex(a.tail); at != nil; at = attributesAnswer.FindIndex(a.tail) {
		a.tail = a.tail[at[1]:]
		select {
		case a.found <- struct{}{}:
		default:
		}
	}
	a.tail = a.tail[max(0, len(a.tail)-maxSequenceBytes):]
}

// negotiate does not wait for the answers. They arrive among the keys.
func (t *tty) negotiate() {
	t.negotiated = time.Now()
	t.request(enterProtocol + askProtocol + askBackground + askAttributes)
}

func (t *tty) request(sequences string) {
	if t.negotiates {
		_, _ = io.WriteString(t.Tty, sequences) // the reader notices a terminal that is gone
	}
}

// awaitLastReports swallows what the terminal sent before it was told to stop, such as
// the release of q. Over a slow link, that would land on the shell's prompt. A terminal
// that did not answer at the start is not asked again.
func (t *tty) awaitLastReports() {
	if t.negotiates && t.awaitAnswer(time.Until(t.negotiated.Add(answerTimeout))) {
		t.request(askAttributes)
		t.awaitAnswer(answerTimeout)
	}
}

func (t *tty) awaitAnswer(timeout time.Duration) bool {
	if len(t.answers.found) > 0 {
		<-t.answers.found
		return true
	}
	select {
	case <-t.answers.found:
		return true
	case <-t.readerDone:
	case <-time.After(timeout):
	}
	return false
}
