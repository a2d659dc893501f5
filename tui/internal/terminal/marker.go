package terminal

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/ecs-sandbox/ecs-sandbox/keymap"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/canvas"
)

// A marker holds input that tcell cannot parse, such as the release of a key. It passes through
// tcell as the report of a key, so it stays in order with the other events. That key's number
// lies beyond Unicode, so no real key or pasted text can have it.
type marker rune

// The top bits give a marker's kind, and the lower 24 its data.
const (
	keyMarker        marker = 1 << 24 // the next key's phase and place
	releasesMarker   marker = 2 << 24 // the terminal reports releases
	backgroundMarker marker = 3 << 24 // its background colour

	markerData = 1<<24 - 1

	// Under Caps Lock, one of these gives the case that the key's name has without it.
	lowerCaseFlag marker = 1 << 26
	upperCaseFlag marker = 1 << 27
)

func markKey(phase keymap.Phase, place rune) marker {
	return keyMarker | marker(phase)<<21 | marker(place)
}

func (m marker) kind() marker { return m &^ (markerData | lowerCaseFlag | upperCaseFlag) }

func (m marker) key() (phase keymap.Phase, place rune) {
	return keymap.Phase(m & markerData >> 21), rune(m & (1<<21 - 1))
}

// ignoreCapsLock returns a key's name as Shift alone would make it.
func (m marker) ignoreCapsLock(name string) string {
	switch {
	case utf8.RuneCountInString(name) != 1:
	case m&lowerCaseFlag != 0:
		return strings.ToLower(name)
	case m&upperCaseFlag != 0:
		return strings.ToUpper(name)
	}
	return name
}

func (m marker) color() canvas.Color { return canvas.Hex(uint32(m & markerData)) }

func (m marker) appendTo(out []byte) []byte { return fmt.Appendf(out, "\x1b[%du", m) }
