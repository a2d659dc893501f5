package keymap

import (
	"strings"
	"testing"

	"github.com/gdamore/tcell/v2"
)

func TestOtherLayouts(t *testing.T) {
	for _, test := range []struct {
		name        string
		char, place rune // the place is 0 where the terminal does not tell it
		focus       string
		action      string
		hint        string
	}{
		{"AZERTY walks left", 'q', 'a', "world", "", "walks"},
		{"AZERTY quits from a list", 'q', 'a', "systems", "quit", ""},
		{"AZERTY's a does not quit", 'a', 'q', "world", "", ""},
		{"Dvorak walks up", ',', 'w', "world", "", "walks"},
		{"Dvorak runs right", 'E', 'd', "world", "", "walks"},
		{"Dvorak pauses", 'p', 'r', "world", "play", ""},
		{"Russian pauses", 'з', 'p', "world", "play", ""},
		{"Russian steps a system", 'Ю', '.', "world", "step-system", ""},
		{"Russian walks", 'в', 'd', "world", "", ""},
		{"Russian without places", 'з', 0, "world", "", "Latin layout"},
		{"Russian in capture mode", 'з', 'p', Capture, "", ""},
		{"German's ü is no bracket", 'ü', '[', "world", "", ""},
		{"Caps Lock pauses", 'P', 0, "world", "play", ""},
		{"Caps Lock quits", 'Q', 0, "world", "quit", ""},
		{"Shift and D disables nothing", 'D', 0, "systems", "", ""},
	} {
		phase := Down
		if test.place == 0 {
			phase = Typed
		}
		stroke, keys := NewStroke(tcell.NewEventKey(tcell.KeyRune, test.char, 0), phase, test.place), DefaultBindings()
		action, hint := keys.Action(stroke, test.focus), keys.Hint(stroke, test.focus)
		if action != test.action || !strings.Contains(hint, test.hint) || (hint == "") != (test.hint == "") {
			t.Errorf("%s: the action is %q, and the hint %q", test.name, action, hint)
		}
	}
}
