package keymap

import (
	"slices"
	"strings"
	"testing"
)

func TestTheDefaultsPassTheChecksOfASettingsFile(t *testing.T) {
	defaults, all := DefaultBindings(), map[string][]string{}
	for _, binding := range defaults {
		all[binding.Action] = binding.Keys
	}
	rebound, err := defaults.Rebind(all)
	if err != nil || len(all) != len(defaults) {
		t.Fatalf("%d names for %d actions: %v", len(all), len(defaults), err)
	}
	for i, binding := range rebound {
		if !slices.Equal(binding.Keys, defaults[i].Keys) {
			t.Errorf("%v should be written %v", defaults[i].Keys, binding.Keys)
		}
	}
}

func TestTheSimKeepsItsKeys(t *testing.T) {
	names := append(strings.Split("abcdefghijklmnorstuvwxyz0123456789WASD", ""), "up", "down", "left", "right", "space", "enter", "")
	for _, name := range names {
		if action := DefaultBindings().Action(Stroke{Name: name}, "world"); action != "" {
			t.Errorf("%q is taken by %s", name, action)
		}
	}
}

func TestTheFocusDecides(t *testing.T) {
	for _, test := range []struct{ key, focus, want string }{
		{"p", "world", "play"},
		{"p", "systems", "play"},
		{"b", "systems", "systems.break"},
		{"up", "systems", "list.up"},
		{"pgup", "world", "world.zoom-in"},
		{"p", Capture, ""},
		{"up", Capture, ""},
		{"`", Capture, "capture"},
		{"ctrl+c", Capture, "quit-now"},
	} {
		if got := DefaultBindings().Action(Stroke{Name: test.key}, test.focus); got != test.want {
			t.Errorf("%s in %s does %q, want %q", test.key, test.focus, got, test.want)
		}
	}
}

func TestRebindSwapsAndLeavesTheOriginal(t *testing.T) {
	defaults := DefaultBindings()
	rebound, err := defaults.Rebind(map[string][]string{"play": {"q"}, "quit": {"p"}, "help": {}})
	if err != nil {
		t.Fatal(err)
	}
	if got := []string{rebound.Key("play"), rebound.Key("help"), defaults.Key("play")}; !slices.Equal(got, []string{"q", "", "p"}) {
		t.Errorf("got %q", got)
	}
}

func TestRebindRefuses(t *testing.T) {
	for _, test := range []struct {
		action string
		keys   []string
		want   string
	}{
		{"paly", []string{"p"}, `Did you mean "play"?`},
		{"play", []string{"spcae"}, `Did you mean "space"?`},
		{"play", []string{"KeyO"}, `Did you mean "o"?`},
		{"play", []string{"crtl+o"}, `Did you mean "ctrl+o"?`},
		{"play", []string{"shift+1"}, "write the character"},
		{"play", []string{"q"}, "both play and quit"},
		{"play", []string{"b"}, "both play and systems.break"},
		{"systems.break", []string{"up"}, "both systems.break and list.up"},
		{"quit-now", nil, "needs a key"},
	} {
		_, err := DefaultBindings().Rebind(map[string][]string{test.action: test.keys})
		if err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%s = %q: got %v, want %s", test.action, test.keys, err, test.want)
		}
	}
}

var keyNames = map[string]string{
	"Ctrl + R": "ctrl+r", "shift+r": "R", "Shift+Alt+Up": "alt+shift+up", " ": "space", "SPACE": "space",
	"+": "+", "alt++": "alt++", "Escape": "esc", "PageDown": "pgdown", " F5 ": "f5", "é": "é",
}

func TestKeyNamesAsPeopleWriteThem(t *testing.T) {
	for written, want := range keyNames {
		if got, err := parseKeyName(written); got != want {
			t.Errorf("%q: got %q, %v, want %q", written, got, err, want)
		}
	}
}

func FuzzParseKeyName(f *testing.F) {
	for written := range keyNames {
		f.Add(written)
	}
	f.Fuzz(func(t *testing.T, written string) {
		if name, err := parseKeyName(written); err == nil {
			if again, err := parseKeyName(name); again != name {
				t.Errorf("%q reads as %q, and that as %q, %v", written, name, again, err)
			}
		}
	})
}
