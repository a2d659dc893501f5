// Package keycode serves the sandbox, and can change in any release.
// It knows the DOM codes by which sims name keys, and explains a wrong one.
package keycode

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
)

// named lists the codes that are not a letter, a digit or a function key.
var named = strings.Fields(`
	ArrowUp ArrowDown ArrowLeft ArrowRight Space Enter Escape Tab Backspace Delete Insert Home End PageUp PageDown
	ShiftLeft ShiftRight ControlLeft ControlRight AltLeft AltRight MetaLeft MetaRight CapsLock NumLock ScrollLock
	Minus Equal BracketLeft BracketRight Backslash Semicolon Quote Backquote Comma Period Slash
	IntlBackslash IntlRo IntlYen ContextMenu PrintScreen Pause
	NumpadAdd NumpadSubtract NumpadMultiply NumpadDivide NumpadDecimal NumpadEnter NumpadEqual NumpadComma
	MouseLeft MouseMiddle MouseRight`)

// meant maps what people write, in lower case, to the code that they mean.
var meant, known = func() (map[string]string, map[string]bool) {
	meant := map[string]string{
		" ": "Space", "up": "ArrowUp", "down": "ArrowDown", "left": "ArrowLeft", "right": "ArrowRight",
		"shift": "ShiftLeft", "control": "ControlLeft", "ctrl": "ControlLeft", "alt": "AltLeft", "esc": "Escape", "return": "Enter",
		"-": "Minus", "=": "Equal", "[": "BracketLeft", "]": "BracketRight", "\\": "Backslash",
		";": "Semicolon", "'": "Quote", "`": "Backquote", ",": "Comma", ".": "Period", "/": "Slash",
	}
	known := map[string]bool{}
	add := func(code string, spellings ...string) {
		known[code] = true
		for _, spelling := range append(spellings, code) {
			meant[strings.ToLower(spelling)] = code
		}
	}
	for _, code := range named {
		add(code)
	}
	for letter := 'A'; letter <= 'Z'; letter++ {
		add("Key"+string(letter), string(letter))
	}
	for digit := range 10 {
		add(fmt.Sprint("Digit", digit), fmt.Sprint(digit), fmt.Sprint("Key", digit))
		add(fmt.Sprint("Numpad", digit))
	}
	for n := range 24 {
		add(fmt.Sprint("F", n+1))
	}
	return meant, known
}()

// All returns the codes, in alphabetical order.
func All() []string { return slices.Sorted(maps.Keys(known)) }

// Meant returns the code that somebody who wrote a name most likely means, or "".
func Meant(name string) string { return meant[strings.ToLower(name)] }

// Known reports whether a name is the code of a key or a mouse button.
func Known(name string) bool { return known[name] }

// Explain says why a name that is not known never matches, and what to write instead.
func Explain(name string) string {
	text := fmt.Sprintf("no key is called %q, so it is never down: keys go by their codes, such as \"KeyW\" and \"ArrowUp\".", name)
	if code := cmp.Or(Meant(name), Meant(strings.TrimSpace(name))); code != "" {
		return text + fmt.Sprintf(" Write %q", code)
	}
	return text + english.SuggestNear(name, named)
}
