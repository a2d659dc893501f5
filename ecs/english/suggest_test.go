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

func TestAWildGuessIsLeftOut(t *testing.T) {
	many := strings.Fields("pits GRAVITY a1 b2 c3 d4 e5 f6 g7 h8 j9")
	for _, name := range []string{"physics", "it", "w"} {
		if got := Suggest(name, many); got != "" {
			t.Errorf("%s:%s", name, got)
		}
	}
	if got := Suggest("w", []string{"x", "y", "z"}); got != " There are x, y and z." {
		t.Errorf("of few choices:%s", got)
	}
}
