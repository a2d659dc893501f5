package sweep

import (
	"context"
	"errors"
	"slices"
	"testing"
	"testing/synctest"
)

func TestALaterRunGoesOnUntilItHoldsTooMuch(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		first := firstRelay()
		second := first.following()
		var reported []int
		offered := 0
		go func() {
			for i := range 6 {
				second.hold(maxHeldBytes/4, func() error { reported = append(reported, i); return nil })
				if err := second.offer(t.Context()); err != nil {
					t.Error(err)
				}
				offered++
			}
		}()
		synctest.Wait()
		if offered != 3 || reported != nil {
			t.Errorf("before its turn, it has offered %d and reported %v", offered, reported)
		}
		first.passOn()
		synctest.Wait()
		if !slices.Equal(reported, []int{0, 1, 2, 3, 4, 5}) {
			t.Errorf("in its turn, it has reported %v", reported)
		}
	})
}

func TestACancelledRunReportsNothing(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, r := range []*relay{firstRelay(), firstRelay().following()} {
		r.hold(0, func() error { return errors.New("reported") })
		if err := r.deliver(ctx); !errors.Is(err, context.Canceled) {
			t.Errorf("got %v", err)
		}
	}
}
