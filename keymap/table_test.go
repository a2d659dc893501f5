package keymap

import (
	"slices"
	"testing"
)

func TestAKeyAddedLaterGivesWayToTheUsersOwn(t *testing.T) {
	for action, key := range laterKeys {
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
