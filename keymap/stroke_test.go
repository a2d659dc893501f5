package keymap

import (
	"slices"
	"testing"

	"github.com/gdamore/tcell/v2"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
)

func TestNewStroke(t *testing.T) {
	for _, test := range []struct {
		key  tcell.Key
		char rune
		mods tcell.ModMask
		want Stroke
	}{
		{tcell.KeyRune, 'd', 0, Stroke{Name: "d", Code: ecs.KeyD, Text: "d"}},
		{tcell.KeyRune, 'D', 0, Stroke{Name: "D", Code: ecs.KeyD, Text: "D"}},
		{tcell.KeyRune, '!', 0, Stroke{Name: "!", Code: "Digit1", Text: "!"}},
		{tcell.KeyRune, ' ', 0, Stroke{Name: "space", Code: ecs.Space, Text: " "}},
		{tcell.KeyRune, '１', 0, Stroke{Name: "1", Code: "Digit1", Text: "１"}},
		{tcell.KeyRune, 'Ｎ', 0, Stroke{Name: "N", Code: ecs.KeyN, Text: "Ｎ"}},
		{tcell.KeyRune, '。', 0, Stroke{Name: ".", Code: "Period", Text: "。"}},
		{tcell.KeyRune, '｡', 0, Stroke{Name: ".", Code: "Period", Text: "｡"}},
		{tcell.KeyRune, '，', 0, Stroke{Name: ",", Code: "Comma", Text: "，"}},
		{tcell.KeyRune, '、', 0, Stroke{Name: ",", Code: "Comma", Text: "、"}},
		{tcell.KeyRune, '》', 0, Stroke{Name: ">", Code: "Period", Text: "》"}},
		{tcell.KeyRune, '\u3000', 0, Stroke{Name: "space", Code: ecs.Space, Text: "\u3000"}},
		{tcell.KeyRune, 'b', tcell.ModAlt, Stroke{Name: "alt+b", Code: ecs.KeyB}},
		{tcell.KeyRune, 'r', tcell.ModCtrl, Stroke{Name: "ctrl+r", Code: ecs.KeyR}},
		{tcell.KeyRune, 0xE061, 0, Stroke{Code: "ShiftLeft"}},
		{tcell.KeyCtrlSpace, 0, tcell.ModCtrl, Stroke{Name: "ctrl+space", Code: ecs.Space}},
		{tcell.KeyBacktab, 0, 0, Stroke{Name: "shift+tab", Code: "Tab"}},
		{tcell.KeyUp, 0, tcell.ModShift, Stroke{Name: "shift+up", Code: ecs.ArrowUp}},
		{tcell.KeyF12, 0, 0, Stroke{Name: "f12", Code: "F12"}},
		{tcell.KeyCapsLock, 0, 0, Stroke{}},
	} {
		if got := NewStroke(tcell.NewEventKey(test.key, test.char, test.mods), Typed, 0); got != test.want {
			t.Errorf("got %+v, want %+v", got, test.want)
		}
	}
}

func TestSettingsCanBindAFullWidthCharacterItself(t *testing.T) {
	bindings, err := DefaultBindings().Rebind(map[string][]string{"console": {"、"}})
	if err != nil {
		t.Fatal(err)
	}
	for char, want := range map[rune]string{'、': "console", '，': "back-frame", ',': "back-frame"} {
		if got := bindings.Action(NewStroke(tcell.NewEventKey(tcell.KeyRune, char, 0), Typed, 0), "world"); got != want {
			t.Errorf("%c does %q, want %q", char, got, want)
		}
	}
}

func TestMouseFindsPressesAndReleases(t *testing.T) {
	var mouse Mouse
	var got []Gesture
	for x, buttons := range []tcell.ButtonMask{0, tcell.Button1, tcell.Button1, tcell.WheelUp, tcell.Button2, 0} {
		got = append(got, mouse.Read(tcell.NewEventMouse(x, 0, buttons, 0))...)
	}
	want := []Gesture{
		{Kind: ecs.Point},
		{Kind: ecs.Press, Button: ecs.MouseLeft, X: 1},
		{Kind: ecs.Point, Button: ecs.MouseLeft, X: 2},
		{Kind: ecs.Scroll, X: 3, WheelY: -1},
		{Kind: ecs.Release, Button: ecs.MouseLeft, X: 4},
		{Kind: ecs.Press, Button: ecs.MouseRight, X: 4},
		{Kind: ecs.Release, Button: ecs.MouseRight, X: 5},
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
