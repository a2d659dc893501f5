package suggest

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
		if got := Sentence(typed, choices); got != ` Did you mean "`+want+`"?` {
			t.Errorf("%.20s:%s", typed, got)
		}
	}
	if got := Sentence("walk", nil); got != "" {
		t.Errorf("without choices:%s", got)
	}
}
