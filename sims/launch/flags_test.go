package launch

import (
	"slices"
	"strings"
	"testing"
)

func FuzzDurations(f *testing.F) {
	for _, seed := range []string{"16ms,40ms", " 1.5 S", "16", "-1ms", "0", ",", "9999999h"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, list string) {
		durations, err := ParseDurations([]string{list})
		if err != nil {
			if strings.Contains(err.Error(), "\n") {
				t.Errorf("the error is not one line: %q", err)
			}
			return
		}
		var spelt []string
		for _, duration := range durations {
			spelt = append(spelt, duration.String())
		}
		if again, err := ParseDurations(spelt); err != nil || !slices.Equal(again, durations) || slices.Min(durations) < 0 {
			t.Errorf("%q gave %v, and then %v, %v", list, durations, again, err)
		}
	})
}
