package cli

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
		durations, err := parseDurations([]string{list})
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
		if again, err := parseDurations(spelt); err != nil || !slices.Equal(again, durations) || slices.Min(durations) < 0 {
			t.Errorf("%q gave %v, and then %v, %v", list, durations, again, err)
		}
	})
}

func FuzzSize(f *testing.F) {
	for _, seed := range []string{"100x30", "80 × 24", "0X0", "-1x5", "1001x1"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, size string) {
		if width, height, _ := parseSize(size); min(width, height) < 0 || max(width, height) > maxScreenSize {
			t.Errorf("%q gave %d by %d", size, width, height)
		}
	})
}
