package terminal

import (
	"bytes"
	"fmt"
	"time"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"
)

const (
	esc = 0x1b

	maxSequenceBytes = 256
	escapeWait       = 50 * time.Millisecond // Esc is a key, unless more follows this soon
	sequenceWait     = time.Second           // for the rest of what is surely a sequence
)

// A translator rewrites a terminal's input into what tcell parses well. It adds
// the markers, and takes out what would make tcell hang or swallow keys: broken
// UTF-8, two Esc bytes in a row, and Alt keys that look like the start of a string.
type translator struct {
	pending  []byte // the start of a sequence or a character
	releases bool   // the kitty protocol is on
}

// feed translates a chunk of input, which may end anywhere.
func (t *translator) feed(chunk []byte) (out []byte) {
	t.pending = append(t.pending, chunk...)
	for len(t.pending) > 0 {
		size := measure(t.pending)
		if size == 0 {
			break
		}
		out, t.pending = t.translate(out, t.pending[:size]), t.pending[size:]
	}
	return out
}

// timeout returns how long to wait for the rest of what is pending, or 0 if nothing is.
func (t *translator) timeout() time.Duration {
	switch {
	case len(t.pending) == 0:
		return 0
	case t.pending[0] == esc && len(t.pending) <= 2 && !t.releases:
		return escapeWait
	}
	return sequenceWait
}

// flush ends the wait for more. What is pending is then Esc, an Alt key, or a broken sequence to drop.
func (t *translator) flush() (out []byte) {
	if len(t.pending) > 0 && len(t.pending) <= 2 && t.pending[0] == esc {
		out = t.translate(nil, t.pending)
	}
	t.pending = nil
	return out
}

// measure returns the length of the first sequence or character, or 0 if it is unfinished.
func measure(in []byte) int {
	switch {
	case in[0] != esc && !utf8.FullRune(in), in[0] == esc && len(in) == 1:
		return 0
	case in[0] != esc:
		_, size := utf8.DecodeRune(in)
		return size
	case in[1] == esc || in[1] >= utf8.RuneSelf:
		return 1
	case in[1] == '[':
		return measureUntil(in, func(i int) bool { return in[i] >= '@' && (i > 2 || in[i] != '[') || in[i] == '$' })
	case in[1] == 'O':
		return measureUntil(in, func(int) bool { return true })
	case in[1] == ']':
		return measureString(in)
	}
	return 2
}

// measureUntil finds a sequence's final byte. A byte that cannot be part of it cuts it short.
func measureUntil(in []byte, final func(i int) bool) int {
	for i := 2; i < len(in); i++ {
		if in[i] < ' ' || in[i] > '~' || i == maxSequenceBytes {
			return i
		}
		if final(i) {
			return i + 1
		}
	}
	return 0
}

// measureString measures an operating system command, which ends in BEL or in Esc \.
func measureString(in []byte) int {
	if len(in) > 2 && (in[2] < '0' || in[2] > '9') {
		return 2
	}
	size := measureUntil(in, func(int) bool { return false })
	switch rest := in[size:]; {
	case size == 0, len(rest) == 1 && rest[0] == esc:
		return 0
	case rest[0] == ansi.BEL:
		return size + 1
	case bytes.HasPrefix(rest, []byte("\x1b\\")):
		return size + 2
	}
	return size
}

func (t *translator) translate(out, unit []byte) []byte {
	switch last := unit[len(unit)-1]; {
	case unit[0] != esc:
		if !utf8.Valid(unit) {
			return out
		}
	case len(unit) == 1:
		return append(out, "\x1b[27u"...)
	case len(unit) == 2 && last >= ' ':
		return fmt.Appendf(out, "\x1b[%d;3u", last)
	case unit[1] == ']':
		return appendBackground(out, unit)
	case unit[1] == '[' && (last < '@' || string(unit) == "\x1b[["):
		return out
	case unit[1] == '[':
		return t.translateReport(out, unit)
	}
	return append(out, unit...)
}

func appendBackground(out, answer []byte) []byte {
	spec, ok := bytes.CutPrefix(bytes.TrimRight(answer, "\a\x1b\\"), []byte("\x1b]11;"))
	color := ansi.XParseColor(string(spec))
	if !ok || color == nil {
		return out
	}
	r, g, b, _ := color.RGBA()
	return (backgroundMarker | marker(r>>8<<16|g>>8<<8|b>>8)&markerData).appendTo(out)
}
