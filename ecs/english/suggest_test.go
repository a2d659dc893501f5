package english

import (
	"strings"
	"testing"
)

func TestSentence(t *testing.T) {
	choices := []string{"gravity", "propagateTransforms", "walk", "wall"}
	for typed, want := range map[string]string{
		"gravty": "gravity", "wlak": "walk", "WALL": "wall", "propagate": "propagateTransforms",
		"gravity" + strings.Repeat("!", 1_000_000): "gravity",
	} {
		if got := Suggest(typed, choices); got != ` Did you mean "`+want+`"?` {
			t.Errorf("%.20s:%s", typed, got)
		}
	}
	if got := Suggest("walk", nil); got != "" {
		t.Errorf("without choices:%s", got)
	}
}

func TestNearSuggestsOnlyWhatIsNear(t *testing.T) {
	for name, want := range map[string]string{"posiiton": ` Did you mean "position"?`, "Sacle": ` Did you mean "scale"?`, "layer": ""} {
		if got := SuggestNear(name, []string{"position", "scale", "name"}); got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}
