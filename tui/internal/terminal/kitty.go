package terminal

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/ecs-sandbox/ecs-sandbox/keymap"
)

// The kitty keyboard protocol reports a key as
//
//	CSI key:shifted:place ; modifiers:event ; text u
//
// where all but the key can be left out, and keys that terminals always had keep
// their old final byte in place of the u.
const (
	keyFinals = "u~ABCDFHPQS"

	reportsEvents  = 2 // flags in the answer to CSI ? u
	reportsAllKeys = 8

	shiftBit    = 1 // modifiers, which are reported plus one
	capsLockBit = 64
	lockBits    = capsLockBit | 128

	repeatEvent  = 2
	releaseEvent = 3

	firstFunctionKey = 0xE000 // keys that type nothing have private-use numbers
)

// translateReport turns a key report into a marker and a report without
// sub-parameters. Other control sequences pass as they are.
func (t *translator) translateReport(out, sequence []byte) []byte {
	body, final := string(sequence[2:len(sequence)-1]), sequence[len(sequence)-1]
	if flags, isAnswer := strings.CutPrefix(body, "?"); isAnswer && final == 'u' {
		const needed = reportsEvents | reportsAllKeys
		t.releases = number(flags)&needed == needed
		if t.releases {
			return releasesMarker.appendTo(out)
		}
		return out
	}
	if strings.HasPrefix(body, "?") { // another answer, which tcell could take for an arrow key
		return out
	}
	if strings.Trim(body, "0123456789;:") != "" {
		if final == 'u' { // tcell would read a key's number from it, which could pass for a marker
			return out
		}
		return append(out, sequence...)
	}
	r := parseReport(body)
	isPaste := final == '~' && (r.key == 200 || r.key == 201)
	if final == 'R' && t.releases { // F3, in early versions of the protocol
		r.key, final = 13, '~'
	}
	if final == '~' && r.key == 27 { // xterm's own form: CSI 27 ; modifiers ; key ~
		r, final = report{key: first(r.text), modifiers: r.modifiers}, 'u'
	} else if isPaste || !strings.ContainsRune(keyFinals, rune(final)) {
		return append(out, sequence...)
	}

	phase := t.phase(r.event)
	switch {
	case final == 'u':
		return r.appendCharacters(out, phase)
	case final == '~' || r.modifiers != 0:
		out = fmt.Appendf(markKey(phase, 0).appendTo(out), "\x1b[%d;%d%c", max(r.key, 1), r.modifiers+1, final)
	default:
		out = append(markKey(phase, 0).appendTo(out), esc, '[', final)
	}
	// tcell drops a key that it does not know, whose marker must not pass to the next.
	return markKey(keymap.Typed, 0).appendTo(out)
}

func (t *translator) phase(event rune) keymap.Phase {
	switch {
	case event == releaseEvent:
		return keymap.Up
	case !t.releases:
		return keymap.Typed
	case event == repeatEvent:
		return keymap.Repeat
	}
	return keymap.Down
}

type report struct {
	key, shifted, place rune
	modifiers, event    rune
	text                []rune
	capsLock            bool
}

func parseReport(body string) report {
	var fields [3][]rune
	for i, field := range strings.SplitN(body, ";", len(fields)) {
		for part := range strings.SplitSeq(field, ":") {
			fields[i] = append(fields[i], number(part))
		}
	}
	var keys, state [3]rune
	copy(keys[:], fields[0])
	copy(state[:], fields[1])
	modifiers := max(state[0]-1, 0)
	return report{
		key: keys[0], shifted: keys[1], place: keys[2], text: fields[2],
		modifiers: modifiers &^ lockBits, event: state[1], capsLock: modifiers&capsLockBit != 0,
	}
}

// appendCharacters reports what the key typed, since tcell would show Shift and
// "." as a full stop whatever the layout makes of it.
func (r report) appendCharacters(out []byte, phase keymap.Phase) []byte {
	chars, modifiers := []rune{r.key}, r.modifiers
	switch {
	case unicode.IsGraphic(first(r.text)):
		chars, modifiers = r.text, 0
	case r.shifted != 0 && modifiers&shiftBit != 0:
		chars[0] = r.shifted
	case modifiers == shiftBit:
		chars[0] = unicode.ToUpper(r.key)
	case modifiers != 0 && r.key > unicode.MaxASCII && r.key < firstFunctionKey && r.place != 0:
		chars[0] = r.place // Ctrl+C quits on a Cyrillic keyboard too
	}
	if r.key != 0 { // text from an input method has no key, and no release
		m := markKey(phase, cmp.Or(r.place, r.key))
		if r.capsLock && r.modifiers == 0 {
			m |= lowerCaseFlag
		} else if r.capsLock && r.modifiers == shiftBit {
			m |= upperCaseFlag
		}
		out = m.appendTo(out)
	}
	for _, char := range chars {
		if char != 0 {
			out = fmt.Appendf(out, "\x1b[%d;%du", char, modifiers+1)
		}
	}
	return out
}

// number reads a parameter. What is missing or beyond Unicode counts as 0.
func number(digits string) rune {
	n, err := strconv.ParseInt(digits, 10, 32)
	if err != nil || !utf8.ValidRune(rune(n)) {
		return 0
	}
	return rune(n)
}

func first(text []rune) rune {
	if len(text) == 0 {
		return 0
	}
	return text[0]
}
