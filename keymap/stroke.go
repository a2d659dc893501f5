package keymap

import (
	"unicode"

	"github.com/gdamore/tcell/v2"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
)

// A Stroke is one report about one key.
type Stroke struct {
	// Name is what a binding calls it: "p", "P", "space", "ctrl+c", "shift+tab".
	// It is empty for a release and for a lone modifier, so neither is an action.
	Name string
	// Code is what a sim calls it. It is empty if the key's place is unknown.
	Code ecs.Key
	// Text is what it types, if anything.
	Text  string
	Phase Phase
}

// A Phase says what happened to a key.
type Phase uint8

// Most terminals report only Typed. Those with the kitty keyboard protocol
// report the other three.
const (
	Typed  Phase = iota // pressed or repeated, and no release will follow
	Down                // pressed
	Repeat              // still held
	Up                  // released
)

// NewStroke reads a key event. tcell knows neither its phase nor its place, the
// character of the same key on a US keyboard; pass Typed and 0 if you do not.
func NewStroke(event *tcell.EventKey, phase Phase, place rune) Stroke {
	key, char, mods := event.Key(), event.Rune(), event.Modifiers()
	switch {
	case key == tcell.KeyBacktab:
		key, mods = tcell.KeyTab, mods|tcell.ModShift
	case key == tcell.KeyCtrlSpace:
		key, char, mods = tcell.KeyRune, ' ', mods|tcell.ModCtrl
	case key > tcell.KeyCtrlSpace && key <= tcell.KeyCtrlUnderscore:
		key, char, mods = tcell.KeyRune, unicode.ToLower(rune(key)), mods|tcell.ModCtrl
	}

	stroke := Stroke{Phase: phase}
	if named, ok := namedKeys[key]; ok {
		stroke.Name, stroke.Code = prefix(mods)+named.name, named.code
	} else if key == tcell.KeyRune {
		if unicode.IsGraphic(char) && mods&^tcell.ModShift == 0 {
			stroke.Text, char = string(char), keyBehind(char)
		}
		stroke.Code = runeCodes[char]
		if unicode.IsGraphic(char) {
			stroke.Name = charName(char, mods)
		}
	}
	if code, ok := runeCodes[place]; ok {
		stroke.Code = code
	}
	if phase == Up {
		stroke.Name, stroke.Text = "", ""
	}
	return stroke
}

// charName folds Shift into the character, as most terminals do.
func charName(char rune, mods tcell.ModMask) string {
	switch {
	case char == ' ':
		return prefix(mods&^tcell.ModShift) + "space"
	case mods&tcell.ModCtrl != 0:
		char = unicode.ToLower(char)
	case mods&tcell.ModShift != 0:
		char = unicode.ToUpper(char)
	}
	return prefix(mods&^tcell.ModShift) + string(char)
}

var modifiers = []struct {
	mask tcell.ModMask
	name string
}{{tcell.ModMeta, "meta+"}, {tcell.ModAlt, "alt+"}, {tcell.ModCtrl, "ctrl+"}, {tcell.ModShift, "shift+"}}

func prefix(mods tcell.ModMask) (names string) {
	for _, modifier := range modifiers {
		if mods&modifier.mask != 0 {
			names += modifier.name
		}
	}
	return names
}
