package ecs

// A Timer counts up to a duration, in seconds. It is plain data, so it can be a field of
// a component, a resource or a [Local], and it goes back in time with them.
//
//	if gun.Reload.Tick(time.Get().Delta) {
//		fire()
//	}
type Timer struct {
	Duration, Elapsed float64
	// Repeat starts it again whenever it is due, with the time that was left over.
	Repeat bool
	// Done is set once a timer that does not repeat has been due.
	Done bool
}

// timerSlack makes up for rounding: six sixtieths add up to a little less than a tenth.
const timerSlack = 1e-9

// Tick adds some time, and reports whether that made the timer due. A repeating timer is
// due once in a call at most, and catches up in the calls that follow.
func (t *Timer) Tick(delta float64) bool {
	if t.Done {
		return false
	}
	t.Elapsed += delta
	switch {
	case t.Elapsed+timerSlack < t.Duration:
		return false
	case t.Repeat:
		t.Elapsed = max(0, t.Elapsed-t.Duration)
	default:
		t.Elapsed, t.Done = t.Duration, true
	}
	return true
}

// Reset starts the timer again from zero.
func (t *Timer) Reset() { t.Elapsed, t.Done = 0, false }
