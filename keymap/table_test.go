package keymap

import (
	"slices"
	"strings"
	"testing"
)

func TestAKeyAddedLaterGivesWayToTheUsersOwn(t *testing.T) {
	for action, keys := range laterKeys {
		for key := range strings.FieldsSeq(keys) {
			defaults := DefaultBindings()
			if !slices.Contains(defaults[defaults.index(action)].Keys, key) {
				t.Errorf("%s is not a key of %s", key, action)
			}
			rebound, err := defaults.Rebind(map[string][]string{"world.fit": {key}})
			if err != nil {
				t.Fatal(err)
			}
			if got := rebound.Action(Stroke{Name: key}, "world"); got != "world.fit" {
				t.Errorf("%s does %s", key, got)
			}
		}
	}
}

func TestTheKeyThatHintsShowWorksInVSCodeAndInABrowser(t *testing.T) {
	kept := strings.Fields("ctrl+e ctrl+g ctrl+k ctrl+p ctrl+f f1 f3 ctrl+n ctrl+t ctrl+w")
	for _, binding := range DefaultBindings() {
		if slices.Contains(kept, binding.Keys[0]) {
			t.Errorf("%s begins with %s", binding.Action, binding.Keys[0])
		}
	}
}
