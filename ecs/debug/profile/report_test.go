package profile

import (
	"slices"
	"testing"
	"time"
)

func TestOnlyRareAndShortHoldUpsAreLeftOutOfATotal(t *testing.T) {
	const usual, runs = 10 * time.Microsecond, 600
	for name, test := range map[string]struct {
		slowRuns    int
		slow, total time.Duration
	}{
		"a few hold-ups":      {6, 9 * time.Millisecond, runs * usual},
		"work once a second":  {10, 9 * time.Millisecond, 590*usual + 90*time.Millisecond},
		"one very slow frame": {1, time.Second, 599*usual + time.Second},
	} {
		r := record{took: slices.Concat(slices.Repeat([]time.Duration{test.slow}, test.slowRuns), slices.Repeat([]time.Duration{usual}, runs-test.slowRuns))}
		if s := r.sumUp(); s.Total != test.total || s.Median != usual || s.Max != test.slow || s.Runs != runs {
			t.Errorf("%s: %d runs, median %v, max %v and total %v, want a total of %v", name, s.Runs, s.Median, s.Max, s.Total, test.total)
		}
	}
}
