package keymap

import (
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
)

// A repeatDelay learns how long the keyboard waits before it repeats a key. No
// terminal tells, and X11's 660 ms is longer than the default hold time.
type repeatDelay struct {
	// holdTime bridges that wait. It is zero until a key has been held.
	holdTime time.Duration

	key  ecs.Key
	last time.Time
	// pause is the latest long gap between two reports of the key, and quick counts the short ones since.
	pause time.Duration
	quick int
}

func (r *repeatDelay) observe(key ecs.Key, now time.Time) {
	gap := now.Sub(r.last)
	switch {
	case key != r.key:
		r.pause, r.quick = 0, 0
	case gap > slowestRepeat:
		r.pause, r.quick = gap, 0
	default:
		r.quick++
	}
	r.key, r.last = key, now
	// No finger taps three times so quickly, so the pause ended with the first repeat.
	if r.quick == 2 && earliestRepeat <= r.pause && r.pause <= latestRepeat {
		r.holdTime = r.pause + repeatMargin
	}
}
