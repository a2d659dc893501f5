package suggest

import "testing"

func TestNearSuggestsOnlyWhatIsNear(t *testing.T) {
	for name, want := range map[string]string{"posiiton": ` Did you mean "position"?`, "Sacle": ` Did you mean "scale"?`, "layer": ""} {
		if got := Near(name, []string{"position", "scale", "name"}); got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}
