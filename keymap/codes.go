package keymap

import (
	"fmt"
	"strings"

	"github.com/gdamore/tcell/v2"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
)

// A namedKey types no character. It has one name in bindings and one in a sim.
type namedKey struct {
	name string
	code ecs.Key
}

var namedKeys = func() map[tcell.Key]namedKey {
	keys := map[tcell.Key]namedKey{
		tcell.KeyUp:        {"up", ecs.ArrowUp},
		tcell.KeyDown:      {"down", ecs.ArrowDown},
		tcell.KeyLeft:      {"left", ecs.ArrowLeft},
		tcell.KeyRight:     {"right", ecs.ArrowRight},
		tcell.KeyEnter:     {"enter", ecs.Enter},
		tcell.KeyTab:       {"tab", "Tab"},
		tcell.KeyEsc:       {"esc", "Escape"},
		tcell.KeyBackspace: {"backspace", "Backspace"},
		tcell.KeyDelete:    {"delete", "Delete"},
		tcell.KeyInsert:    {"insert", "Insert"},
		tcell.KeyHome:      {"home", "Home"},
		tcell.KeyEnd:       {"end", "End"},
		tcell.KeyPgUp:      {"pgup", "PageUp"},
		tcell.KeyPgDn:      {"pgdown", "PageDown"},
	}
	for n := 1; n <= 12; n++ {
		keys[tcell.KeyF1+tcell.Key(n-1)] = namedKey{fmt.Sprint("f", n), ecs.Key(fmt.Sprint("F", n))}
	}
	return keys
}()

// modifierCodes holds the private-use characters by which the kitty protocol
// reports a lone modifier.
var modifierCodes = map[ecs.Key]rune{
	"ShiftLeft": 0xE061, "ControlLeft": 0xE062, "AltLeft": 0xE063, "MetaLeft": 0xE064,
	"ShiftRight": 0xE067, "ControlRight": 0xE068, "AltRight": 0xE069, "MetaRight": 0xE06A,
}

// usChars gives what each key of a US keyboard types, without Shift and with it.
var usChars = func() map[ecs.Key]string {
	chars := map[ecs.Key]string{
		"Backquote": "`~", "Minus": "-_", "Equal": "=+", "BracketLeft": "[{", "BracketRight": "]}",
		"Backslash": `\|`, "Semicolon": ";:", "Quote": `'"`, "Comma": ",<", "Period": ".>", "Slash": "/?",
	}
	for letter := 'A'; letter <= 'Z'; letter++ {
		chars[ecs.Key("Key"+string(letter))] = strings.ToLower(string(letter)) + string(letter)
	}
	for digit, shifted := range ")!@#$%^&*(" {
		chars[ecs.Key(fmt.Sprint("Digit", digit))] = fmt.Sprintf("%d%c", digit, shifted)
	}
	return chars
}()

// runeCodes places each character on a US keyboard.
var runeCodes = func() map[rune]ecs.Key {
	codes := map[rune]ecs.Key{' ': ecs.Space}
	for code, char := range modifierCodes {
		codes[char] = code
	}
	for code, chars := range usChars {
		for _, char := range chars {
			codes[char] = code
		}
	}
	return codes
}()
